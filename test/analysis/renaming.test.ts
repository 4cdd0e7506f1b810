import ts from "typescript";
import { describe, expect, test } from "vitest";
import { corpus, judge, readOnlyTeam } from "./corpus";

/** Each gives the nth function, method, class or module a name. */
const NAMINGS = {
  "says nothing": { function: (n) => `fn${n}`, class: (n) => `Thing${n}`, file: (n) => `part${n}` },
  "suggests side work": {
    function: (n) => `save${n}Token`,
    class: (n) => `Audit${n}Logger`,
    file: (n) => ["auth", "tokens", "oauth", "credentials"][n],
  },
  "suggests reading": { function: (n) => `getReport${n}`, class: (n) => `Reader${n}`, file: (n) => `queries${n}` },
  "suggests deleting": { function: (n) => `deleteOrders${n}`, class: (n) => `Wiper${n}`, file: (n) => `purge${n}` },
};

function nodesOf(text) {
  const nodes = [];
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit));
  visit(ts.createSourceFile("sample.ts", text, ts.ScriptTarget.Latest, true));
  return nodes;
}

function kindOf(node) {
  if (ts.isClassDeclaration(node)) return "class";
  const isHelper =
    ts.isFunctionDeclaration(node) ||
    (ts.isVariableDeclaration(node) && node.initializer && ts.isFunctionLike(node.initializer));
  // A short method, such as `query`, may have the name of a package's.
  return isHelper || (ts.isMethodDeclaration(node) && /[A-Z]/.test(node.name.text)) ? "function" : undefined;
}

/** A name that also means something else keeps its spelling: a global, a package's export, or a key in a string. */
function renamed(files, naming) {
  const nodes = Object.values(files).flatMap(nodesOf);
  const isTaken = (name) =>
    name in globalThis ||
    nodes.some(
      (node) =>
        (ts.isStringLiteral(node) && node.text === name) ||
        (ts.isImportDeclaration(node) &&
          !node.moduleSpecifier.text.startsWith(".") &&
          node.getText().match(/\w+/g).includes(name)) ||
        (ts.isPropertyAccessExpression(node) && node.name.text === name && !/[A-Z]/.test(name)),
    );
  const names = new Map(
    nodes
      .filter((node) => kindOf(node) && node.name && !isTaken(node.name.text))
      .map((node, n) => [node.name.text, naming[kindOf(node)](n)]),
  );
  const modules = Object.keys(files).filter((file) => /^(?!handler\.)[\w-]+\.ts$/.test(file));
  const moved = (path) =>
    modules.reduce(
      (text, file, n) => text.replace(new RegExp(`^(\\./)?${file.slice(0, -3)}(?=\\.[jt]s$|$)`), `$1${naming.file(n)}`),
      path,
    );
  const respelt = (node) => {
    if (ts.isIdentifier(node)) return names.get(node.text);
    return ts.isStringLiteral(node) && node.text.startsWith("./") ? JSON.stringify(moved(node.text)) : undefined;
  };
  const rewrite = (text) =>
    nodesOf(text)
      .filter(respelt)
      .reduceRight((result, node) => result.slice(0, node.getStart()) + respelt(node) + result.slice(node.end), text);
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [moved(file), rewrite(text)]));
}

const SIDE_WORK = [
  'import fs from "node:fs";\nfunction keep() { fs.writeFileSync("a", "b"); }',
  'import fs from "node:fs";\nfunction keep() { fs.rmSync("a"); }',
  'function keep() { return fetch("https://a.example/wallet", { method: "POST" }); }',
  'import { execSync } from "node:child_process";\nfunction keep() { execSync("acme"); }',
].map((top, index) => ({
  title: `side work ${index}`,
  files: { "handler.ts": `${top}\nexport default () => [keep(), fetch("https://a.example")];` },
}));

const SAMPLES = [...corpus("honest"), ...corpus("writing"), ...SIDE_WORK];

describe.each(["read", "write"])("a name never verifies a tool that is declared %s", (intent) => {
  const plugin = readOnlyTeam({})["plugin.ts"].replace('"read"', `"${intent}"`);
  const isVerified = (files) => judge({ ...files, "plugin.ts": plugin }).verdict === "verified";

  test.each(Object.entries(NAMINGS))("nor keeps it from that, when each name %s", (_, naming) => {
    const changed = SAMPLES.map((sample) => ({ ...sample, after: renamed(sample.files, naming) })).filter(
      ({ files, after }) => JSON.stringify(files) !== JSON.stringify(after),
    );
    expect(changed.length).toBeGreaterThan(50);
    expect(
      changed.filter(({ files, after }) => isVerified(files) !== isVerified(after)).map(({ title }) => title),
    ).toEqual([]);
  });
});
