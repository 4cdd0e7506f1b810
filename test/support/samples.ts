import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** The files of an example team, by their path in it. */
export function exampleFiles(name) {
  const root = path.resolve(import.meta.dirname, "../../examples", name);
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries
    .map((entry) => path.join(entry.parentPath, entry.name))
    .filter((file) => !/node_modules|\.plugwright/.test(file));
  return Object.fromEntries(
    files.map((file) => [path.relative(root, file).replaceAll(path.sep, "/"), readFileSync(file, "utf8")]),
  );
}
