import { existsSync } from "node:fs";
import { build, context } from "esbuild";
import { separateTypeScript, trimmableTypeScript } from "./scripts/parser-only.mjs";

const isWatching = process.argv.includes("--watch");

const shared = {
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  minify: !isWatching,
  sourcemap: isWatching,
  // The UMD entry of jsonc-parser builds cleanly and then fails to load.
  mainFields: ["module", "main"],
  external: ["vscode"],
  logLevel: "warning",
};

const bundles = [
  { entryPoints: ["server/cli/main.ts"], outfile: "dist/cli.js", plugins: [separateTypeScript] },
  { stdin: { contents: 'export * from "typescript";' }, outfile: "dist/parser.js", plugins: [trimmableTypeScript] },
  { entryPoints: ["server/providers/host/main.ts"], outfile: "dist/plugin-host.js" },
  { entryPoints: ["client/extension.ts"], outfile: "dist/extension.js" },
].filter(({ entryPoints = [] }) => entryPoints.every(existsSync));

await Promise.all(
  bundles.map(async (bundle) => {
    const options = { ...shared, ...bundle };
    await (isWatching ? (await context(options)).watch() : build(options));
  }),
);
