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

const bundles = [
  { entryPoints: ["server/cli/main.ts"], outfile: "dist/cli.js", plugins: [separateTypeScript] },
  { stdin: { contents: 'export * from "typescript";' }, outfile: "dist/parser.js", plugins: [trimmableTypeScript] },
  { entryPoints: ["server/runtime/host/main.ts"], outfile: "dist/plugin-host.js" },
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
