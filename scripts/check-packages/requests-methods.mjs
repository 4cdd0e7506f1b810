/** Loads an installed SDK, and finds its methods. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

export const KEY = "placeholder";
export const ID = "00000000-0000-4000-8000-000000000000";

export const installedPath = (folder, file) => path.join(folder, "node_modules", file);
export const installedText = (folder, file) => readFileSync(installedPath(folder, file), "utf8");

export async function load(folder, name) {
  const module = await import(pathToFileURL(createRequire(path.join(folder, "package.json")).resolve(name)));
  return { ...module.default, ...module };
}

export function memberNames(object) {
  const names = new Set();
  for (let each = object; each && each !== Object.prototype && each !== Function.prototype;) {
    for (const name of Object.getOwnPropertyNames(each)) names.add(name);
    each = Object.getPrototypeOf(each);
  }
  return [...names].filter((name) => !/^(_|(constructor|prototype|caller|arguments|then)$)/.test(name));
}

/** Yields the path of each method on the object, and on the members below it that `isResource` accepts. */
export function* methodsOf(object, prefix, isResource = () => false) {
  for (const name of memberNames(object)) {
    const member = object[name];
    if (typeof member === "function") yield [`${prefix}.${name}`, member.bind(object), member];
    else if (member && typeof member === "object" && isResource(member, name))
      yield* methodsOf(member, `${prefix}.${name}`, isResource);
  }
}

export function byHttpMethod(path, verbs) {
  const writes = verbs.length > 0 ? verbs.some((verb) => !/^(GET|HEAD)$/i.test(verb)) : undefined;
  return { path, writes, evidence: `it sends ${verbs.join(", ")}` };
}
