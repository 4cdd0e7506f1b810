import { execFile, fork } from "node:child_process";
import path from "node:path";

export const CLI = path.resolve(import.meta.dirname, "../../dist/cli.js");

/** Libraries hook into the process on each load, so a warm process is replaced after this many runs. */
const MOST_RUNS = 50;
const idle = [];

/** Runs the built CLI. `json` is its parsed output. */
export async function plugwright(cwd, args, env = {}) {
  const run = needsOwnProcess(env) ? runInOwnProcess : runInWarmProcess;
  const result = await run(cwd, args, { NO_COLOR: "1", ...env });
  return {
    ...result,
    get json() {
      return JSON.parse(result.stdout);
    },
  };
}

/** Node reads its own variables only when it starts. */
export const needsOwnProcess = (env) => Object.keys(env).some((name) => name.startsWith("NODE_"));

function runInOwnProcess(cwd, args, env) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ exit: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** In a process that no other run is using. It rejects if the CLI crashes. */
export function runInWarmProcess(cwd, args, env) {
  const { child, runs } = idle.pop() ?? {
    child: fork(path.join(import.meta.dirname, "warm-cli.cjs"), [CLI], { execArgv: [], stdio: "inherit" }),
    runs: 0,
  };
  return new Promise((resolve, reject) => {
    const crashed = (code) => reject(new Error(`plugwright ${args.join(" ")} crashed with code ${code}.`));
    child.once("exit", crashed).once("message", (result) => {
      child.off("exit", crashed);
      if (runs < MOST_RUNS) idle.push({ child, runs: runs + 1 });
      else child.disconnect();
      resolve(result);
    });
    child.send({ cwd: path.resolve(cwd), args, env: { ...process.env, ...env } });
  });
}
