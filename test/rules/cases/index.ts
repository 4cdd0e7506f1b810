/**
 * For each rule, by its code: files that it must report, and near misses that it must leave alone.
 * Each case is checked inside an otherwise valid team, and `messages.txt` shows what is reported.
 */
import actions from "./actions";
import calls from "./calls";
import definitions from "./definitions";
import environment from "./environment";
import files from "./files";
import grants from "./grants";
import plugin from "./plugin";
import running from "./running";
import safety from "./safety";
import mcp from "./mcp";
import servers from "./servers";

export const CASES = {
  ...files,
  ...plugin,
  ...actions,
  ...grants,
  ...safety,
  ...environment,
  ...servers,
  ...mcp,
  ...definitions,
  ...running,
  ...calls,
};

export const casesOf = (code, kind) => Object.entries(CASES[code]?.[kind] ?? {});
