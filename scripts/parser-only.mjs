// The `typescript` package is one script that no bundler can trim, and loading it takes longer than a whole check.
// These esbuild plugins cut it down to what `server/analysis` uses, in a file of its own that loads on demand.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import ts from "typescript";

const USERS = "server/analysis";

/** Resolves `typescript` to the package as an ES module whose every declaration can be dropped if unused. */
export const trimmableTypeScript = replaceTypeScript(() => {
  const text = readFileSync(createRequire(import.meta.url).resolve("typescript"), "utf8");
  const file = ts.createSourceFile("typescript.js", text, ts.ScriptTarget.Latest);
  const wrapper = file.statements.find((statement) => ts.isExpressionStatement(statement));
  const statements = [...wrapper.expression.expression.expression.body.statements];
  const code = (node) => node.getText(file);
  const pure = (body) => `/* @__PURE__ */ (() => { ${body} })()`;

  const declarations = statements.flatMap((statement, index) => {
    // Bare statements register code fixes, refactorings and the like, none of which the parser needs.
    if (!ts.isVariableStatement(statement)) return ts.isFunctionDeclaration(statement) ? code(statement) : [];
    return statement.declarationList.declarations.map(({ name: { text: name }, initializer }) => {
      if (initializer) return `var ${name} = ${pure(`return ${code(initializer)};`)};`;
      const next = code(statements[index + 1]);
      const isNamespace = next.endsWith(`(${name} || (${name} = {}));`);
      return isNamespace ? `var ${name} = ${pure(`var ${name}; ${next} return ${name};`)};` : `var ${name};`;
    });
  });
  // Only the allocator of the language service gives nodes their methods, such as `getStart`.
  return [...declarations, "setObjectAllocator(getServicesObjectAllocator());", `export { ${usedNames()} };`].join(
    "\n",
  );
});

/** Resolves `typescript` to the file that the plugin above was built into. */
export const separateTypeScript = replaceTypeScript(() => `export const { ${usedNames()} } = require("./parser.js");`);

function usedNames() {
  const files = readdirSync(USERS, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const names = files.flatMap((name) => readFileSync(path.join(USERS, name), "utf8").match(/(?<=\bts\.)\w+/g) ?? []);
  return [...new Set(names)].filter((name) => name in ts).join(", ");
}

function replaceTypeScript(contents) {
  return {
    name: "typescript-parser",
    setup(build) {
      build.onResolve({ filter: /^typescript$/ }, ({ path }) => ({ path, namespace: "parser" }));
      build.onResolve({ filter: /.*/, namespace: "parser" }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /.*/, namespace: "parser" }, () => ({ contents: contents() }));
    },
  };
}
