// Runs the editor suite in desktop VS Code, which it downloads. Untried: it has never been run.
import { runTests } from "@vscode/test-electron";
import { REPOSITORY, runSuite } from "./suite.mjs";

await runSuite(
  ({ folder, userData, env, entry }) =>
    runTests({
      extensionDevelopmentPath: REPOSITORY,
      extensionTestsPath: entry,
      extensionTestsEnv: env,
      launchArgs: [folder, `--user-data-dir=${userData}`, "--remote-debugging-port=0"],
    }),
  // runTests always turns workspace trust off.
  { canDistrust: false },
);
