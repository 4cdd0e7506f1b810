// Every name in a row must occur in the package's type declarations. This finds a misspelt or invented name; it cannot
// tell whether the name belongs to the right class.
import { ChildProcess } from "node:child_process";
import { EventEmitter } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";

/** Steps of a path that are no names, and what results inherit from the language or from Node. */
const UNDECLARED = new Set([
  ...["default", "<call>", "<item>", "?"],
  ...[Date, Number, Promise, Response, Headers, EventEmitter, Readable, ChildProcess].flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype),
  ),
]);

const COMMENTS = /^\s*(?:\/\*[^]*?\*\/|\/\/.*)/gm;
const IMPORTS = /(?:from |import\(|require\()["']((?:@[\w.-]+\/)?\w[\w.-]*)["'/]/g;

export function checkNames(folder, files) {
  return files.flatMap(({ packages, checkedWith, rows }) => {
    const declared = declaredNames(folder, Object.keys(checkedWith));
    const steps = rows.flatMap(({ calls }) => calls.flatMap((call) => call.replace(/^\^/, "").split(".")));
    return [...new Set(steps.flatMap(spellingsOf))]
      .filter((name) => !UNDECLARED.has(name) && !isAmong(name, declared))
      .map((name) => `${packages[0]}: no declaration has the name "${name}".`);
  });
}

function spellingsOf(step) {
  const [, before, choices, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(step) ?? [];
  return choices === undefined ? [step] : choices.split(",").flatMap((choice) => spellingsOf(before + choice + after));
}

function isAmong(name, declared) {
  if (!name.includes("*")) return declared.has(name);
  const pattern = new RegExp(`^${name.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`);
  return [...declared].some((other) => pattern.test(other));
}

/** The words in the declarations of these packages, and of the packages that those import. */
function declaredNames(folder, packages) {
  const names = new Set();
  const roots = new Set(packages.map((name) => path.join(folder, "node_modules", name)));
  for (const root of roots) {
    for (const file of declarationsIn(root)) {
      const text = readFileSync(file, "utf8").replace(COMMENTS, "");
      for (const name of text.match(/[\w$]+/g) ?? []) names.add(name);
      for (const imported of new Set(Array.from(text.matchAll(IMPORTS), ([, name]) => name))) {
        const found = [root, folder].map((base) => path.join(base, "node_modules", imported)).find(existsSync);
        if (found) roots.add(found);
      }
    }
  }
  return names;
}

function declarationsIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const child = path.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : declarationsIn(child);
    return /\.d\.[cm]?ts$/.test(entry.name) ? [child] : [];
  });
}
