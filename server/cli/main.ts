import { addAccessCommand } from "./access";
import { addCheckCommand } from "./check";
import { addExplainCommand } from "./explain";
import { addExportCommand } from "./export";
import { addInitCommand } from "./init";
import { addLspCommand } from "./lsp";
import { runProgram } from "./program";
import { addRemoteCommands } from "./remote";
import { addReplayCommand } from "./replay";
import { addTestAndSyncCommands } from "./sync";
import { addTryCommand } from "./try";

runProgram([
  addInitCommand,
  addCheckCommand,
  addTestAndSyncCommands,
  addTryCommand,
  addReplayCommand,
  addAccessCommand,
  addExportCommand,
  addRemoteCommands,
  addExplainCommand,
  addLspCommand,
]);
