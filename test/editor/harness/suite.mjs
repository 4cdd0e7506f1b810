import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "esbuild";

export const REPOSITORY = path.resolve(import.meta.dirname, "../../..");
const TESTS = path.join(REPOSITORY, "test/editor");
const OUT = path.join(REPOSITORY, "out/editor");
/** A test file with this ending runs in Restricted Mode. */
const UNTRUSTED = ".untrusted.test.ts";

/** A quiet editor that asks nothing of the network. */
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.enableExperiments": false,
  "workbench.settings.enableNaturalLanguageSearch": false,
  // The window still moves the focus while it starts.
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.reduceMotion": "on",
  "workbench.layoutControl.enabled": false,
  "window.commandCenter": false,
  "editor.minimap.enabled": false,
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "typescript.disableAutomaticTypeAcquisition": true,
  "js/ts.tsserver.automaticTypeAcquisition.enabled": false,
  "npm.fetchOnlinePackageInfo": false,
  "json.schemaDownload.enable": false,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
};

/**
 * Runs each test file whose name holds one of the command line's words (all, when there is none) in a window of its own,
 * on an empty folder. `launch(window)` opens that window and resolves when its tests have ended.
 */
export async function runSuite(launch, { canDistrust = true } = {}) {
  const words = process.argv.slice(2);
  const files = readdirSync(TESTS)
    .filter((name) => name.endsWith(".test.ts") && (canDistrust || !name.endsWith(UNTRUSTED)))
    .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
  if (files.length === 0) throw new Error(`No file in test/editor matches: ${words.join(" ")}`);
  await bundle(files);

  const total = { passed: 0, failed: 0 };
  for (const file of files) {
    for (const { title, error } of await runFile(file, launch)) {
      console.log(error ? `✗ ${title}\n${error}\n` : `✓ ${title}`);
      total[error ? "failed" : "passed"]++;
    }
  }
  console.log(`Editor tests: ${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed > 0 ? 1 : 0;
}

async function runFile(file, launch) {
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "plugwright-editor-")));
  const [folder, userData, report] = ["team", "data", "report.json"].map((name) => path.join(scratch, name));
  mkdirSync(folder);
  mkdirSync(path.join(userData, "User"), { recursive: true });
  writeFileSync(path.join(userData, "User/settings.json"), JSON.stringify(SETTINGS));
  const env = {
    EDITOR_TEST_FILE: path.join(OUT, file.replace(/\.ts$/, ".js")),
    EDITOR_TEST_REPORT: report,
    EDITOR_TEST_REPOSITORY: REPOSITORY,
    EDITOR_TEST_USER_DATA: userData,
  };
  const isTrusted = !file.endsWith(UNTRUSTED);
  await launch({ folder, userData, env, isTrusted, entry: path.join(OUT, "host.js") }).catch(console.error);
  const died = [{ title: file, error: "The window ended before it wrote a report." }];
  const result = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")) : died;
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  return result;
}

function bundle(files) {
  // test/support is shared with the vitest suite; the parts of it that need vitest are never called here.
  const withoutVitest = {
    name: "without-vitest",
    setup: ({ onResolve }) => onResolve({ filter: /^vitest$/ }, () => ({ external: true, sideEffects: false })),
  };
  return build({
    entryPoints: ["harness/host.ts", ...files].map((file) => path.join(TESTS, file)),
    entryNames: "[name]",
    outdir: OUT,
    bundle: true,
    packages: "external",
    platform: "node",
    define: { "import.meta.dirname": JSON.stringify(path.join(REPOSITORY, "test/support")) },
    plugins: [withoutVitest],
  });
}
