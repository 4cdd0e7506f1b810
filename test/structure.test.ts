// What docs/architecture.md promises of the source, and ESLint does not hold.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "..");
const SOURCES = new Map(
  ["client", "schemas", "server"]
    .flatMap((top) => readdirSync(path.join(ROOT, top), { recursive: true }).map((name) => path.join(top, name)))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => [file, readFileSync(path.join(ROOT, file), "utf8")]),
);

/** An import of types alone loads nothing. */
function loadedBy(file) {
  const imports = SOURCES.get(file).matchAll(/^(?:import|export) (?!type )[^;]*?from "(\.[^"]*)"/gm);
  return Array.from(imports, ([, specifier]) => path.join(path.dirname(file), specifier))
    .flatMap((target) => [`${target}.ts`, path.join(target, "index.ts")])
    .filter((target) => SOURCES.has(target));
}

test("no modules load each other in a circle", () => {
  const done = new Set();
  const circles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) for (const next of loadedBy(file)) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of SOURCES.keys()) visit(file, []);
  expect(loadedBy(path.join("server", "cli", "program.ts"))).toContain(path.join("server", "engine", "index.ts"));
  expect(circles).toEqual([]);
});
