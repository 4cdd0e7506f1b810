import { parentOf, relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { jsonFile, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const importing = (specifier: string): string =>
  `import { stock } from "${specifier}";\n\n${pluginSource({ tools: [toolSource("stock", "stock")] })}`;

export const pathAlias: Rule = {
  code: "path-alias",
  severity: "info",
  summary: "A plugin imports through a `tsconfig.json` alias, which works only when Ravel is started near that file.",
  explanation:
    "Ravel's loader uses the one `tsconfig.json` that it finds upward from the folder where `ravel` was started. Started elsewhere, as with `--dir`, the import fails and Ravel skips the plugin, and only its audit log says so. A relative path, or `imports` in `package.json`, works from anywhere. It is reported once for each team.",
  example: {
    bad: {
      "plugin.ts": importing("@/stock"),
      "lib/stock.ts": "export const stock = async () => 3;\n",
      "tsconfig.json": jsonFile({ compilerOptions: { paths: { "@/*": ["./lib/*"] } } }),
    },
    good: { "plugin.ts": importing("./lib/stock.js") },
  },
  *team({ plugins, project }) {
    const alias = plugins.find(({ facts }) => !facts.isBroken && facts.aliasedImport)?.facts.aliasedImport;
    if (!alias) return;
    const folder = relative(project.root, parentOf(alias.tsconfig));
    yield {
      at: alias.at,
      message: `${quote(alias.value)} is an alias from ${quote(relative(project.root, alias.tsconfig))}, so it works only when Ravel is started in or below ${folder ? quote(folder) : "that file's folder"}. Started anywhere else, Ravel skips the plugin. Always start it there, or import by a relative path.`,
    };
  },
};
