import { build, context } from "esbuild";
import { writeNotices } from "./scripts/notices.mjs";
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

// Node compiles a whole bundle before it runs any of it, so `check`, which runs most often, has a small one of its own.
const LAUNCHER = '#!/usr/bin/env node\nrequire(process.argv[2] === "check" ? "./check.js" : "./commands.js");';

const bundles = [
  { stdin: { contents: LAUNCHER }, outfile: "dist/cli.js", bundle: false, external: undefined },
  { entryPoints: ["server/cli/main.ts"], outfile: "dist/commands.js", plugins: [separateTypeScript] },
  { entryPoints: ["server/cli/main-check.ts"], outfile: "dist/check.js", plugins: [separateTypeScript] },
  { stdin: { contents: 'export * from "typescript";' }, outfile: "dist/parser.js", plugins: [trimmableTypeScript] },
  { entryPoints: ["server/runtime/host/main.ts"], outfile: "dist/plugin-host.js" },
  { entryPoints: ["server/runtime/host/loading/hooks-thread.ts"], outfile: "dist/plugin-hooks.js" },
  { entryPoints: ["server/runtime/host/loading/compiler.ts"], outfile: "dist/plugin-compiler.js" },
  { entryPoints: ["server/runtime/mcp/proxy-client.ts"], outfile: "dist/proxy-client.js" },
  // zod looks at `navigator`, which VS Code's extension host logs as an error.
  { entryPoints: ["client/extension.ts"], outfile: "dist/extension.js", define: { navigator: "undefined" } },
];

if (isWatching) {
  for (const bundle of bundles) await (await context({ ...shared, ...bundle })).watch();
} else {
  const results = await Promise.all(bundles.map((bundle) => build({ ...shared, ...bundle, metafile: true })));
  writeNotices(
    results.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
    "dist/THIRD-PARTY-NOTICES.txt",
  );
}
