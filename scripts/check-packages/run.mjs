// Holds the package files in server/analysis/packages/known against the real packages.
//
//     npm run check:packages -- [FOLDER] [FILTER]
//
// FOLDER keeps the installed packages for the next run. FILTER picks the files with that text in a package's name.
//
// What each description is held against:
// - Stripe, Cloudflare, Anthropic, OpenAI, Resend, Supabase, Notion, Firestore, Twilio, Linear: the requests that their methods send to a mock.
// - Octokit, Kubernetes, Google APIs, Slack, AWS: their own route tables or method descriptions.
// - redis, ioredis: Redis's flag on each command.
// - Most others: the names in their types. This finds a wrong name, and no wrong meaning.
// - A file with no `checkedWith`, such as that for Node's own modules: nothing.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "esbuild";
import { checkBuilders } from "./types-builders.mjs";
import { checkNames } from "./types-names.mjs";
import { checkRedisFlags } from "./types-redis.mjs";

const [kept, filter = ""] = process.argv.slice(2);
const { PACKAGE_FILES, rowFor } = await loadPackageFiles();
const files = PACKAGE_FILES.filter(
  ({ packages, checkedWith }) => checkedWith && packages.some((name) => name.includes(filter)),
);
if (files.length === 0) {
  console.error(`No package file with "checkedWith" covers a package whose name contains "${filter}".`);
  process.exit(2);
}

const folder = kept ? path.resolve(kept) : mkdtempSync(path.join(tmpdir(), "plugwright-packages-"));
try {
  install(Object.assign({}, ...files.map(({ checkedWith }) => checkedWith)));
  const checks = [checkNames, checkRedisFlags, checkBuilders];
  if (existsSync(path.join(import.meta.dirname, "requests.mjs")))
    checks.push((await import("./requests.mjs")).checkRequests);
  const disagreements = [];
  for (const check of checks) disagreements.push(...(await check(folder, files, { rowFor })));
  for (const disagreement of disagreements) console.log(disagreement);
  console.log(`Package files checked: ${files.length}. Disagreements: ${disagreements.length}.`);
  process.exitCode = disagreements.length > 0 ? 1 : 0;
} finally {
  if (!kept) rmSync(folder, { recursive: true, force: true });
}

async function loadPackageFiles() {
  const { outputFiles } = await build({
    stdin: {
      contents: 'export { PACKAGE_FILES } from "./known"; export { rowFor } from "./lookup";',
      resolveDir: path.join(import.meta.dirname, "../../server/analysis/packages"),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

function install(releases) {
  const missing = Object.entries(releases).filter(([name, version]) => installedVersion(name) !== version);
  if (missing.length === 0) return;
  mkdirSync(folder, { recursive: true });
  const manifest = path.join(folder, "package.json");
  if (!existsSync(manifest)) writeFileSync(manifest, '{ "private": true }\n');
  const flags = ["--ignore-scripts", "--save-exact", "--legacy-peer-deps", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, ...missing.map((release) => release.join("@"))], {
    cwd: folder,
    stdio: "inherit",
    shell: process.platform === "win32",
  });
}

function installedVersion(name) {
  const manifest = path.join(folder, "node_modules", name, "package.json");
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).version : undefined;
}
