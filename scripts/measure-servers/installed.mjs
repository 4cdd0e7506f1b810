// The list of published servers, and their installed copies.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

export const LIST = path.join(import.meta.dirname, "servers.json");

export const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** A filter is the name of a set, or part of a package's name. */
export function isWanted({ set, name }, filter = "") {
  return set === filter || name.includes(filter);
}

/** Installs the server, with none of its scripts, in a folder of its own. Returns the package's folder. */
export function install(folder, { name, version }) {
  const home = path.resolve(folder, name.replace("/", "+"));
  const installed = path.join(home, "node_modules", name);
  const manifest = path.join(installed, "package.json");
  if (existsSync(manifest) && readJson(manifest).version === version) return installed;
  mkdirSync(home, { recursive: true });
  writeFileSync(path.join(home, "package.json"), '{ "private": true }\n');
  const flags = ["--ignore-scripts", "--save-exact", "--legacy-peer-deps", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, `${name}@${version}`], {
    cwd: home,
    stdio: ["ignore", "ignore", "inherit"],
  });
  return installed;
}
