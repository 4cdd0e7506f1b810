// The floor for reading a server: load TypeScript, and parse the given files.
const { readFileSync } = process.getBuiltinModule("node:fs");
const ts = process.getBuiltinModule("node:module").createRequire(__filename)("typescript");

for (const path of process.argv.slice(2)) ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest);
