// Runs the built CLI once for each message, with fresh modules but compiled code. Compiling is most of a short run's time.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { compileFunction } = require("node:vm");

const [, , CLI] = process.argv;
const requireInDist = createRequire(CLI);
const compiled = new Map();

function evaluate(file) {
  const parameters = ["require", "module", "exports", "__filename", "__dirname"];
  if (!compiled.has(file))
    compiled.set(file, compileFunction(readFileSync(file, "utf8"), parameters, { filename: file }));
  const module = { exports: {} };
  const required = file === CLI ? (bundle) => evaluate(requireInDist.resolve(bundle)) : requireInDist;
  compiled.get(file)(required, module, module.exports, file, path.dirname(file));
}

process.on("disconnect", () => process.exit());
process.on("message", ({ cwd, args, env }) => {
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    process[name].removeAllListeners("error");
    process[name].write = (text) => Boolean((output[name] += text));
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, CLI, ...args];
  process.exitCode = 0;

  // A run is over when a process of its own would exit: once nothing is left to wait for.
  process.channel.unref();
  process.once("beforeExit", () => {
    // Windows cannot remove a folder that a process is in.
    process.chdir(__dirname);
    process.channel.ref();
    process.send({ exit: process.exitCode, ...output });
  });
  evaluate(CLI);
});
