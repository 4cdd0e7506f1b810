import { addAccessCommand } from "./access";
import { addCheckCommand } from "./check";
import { addExplainCommand } from "./explain";
import { addExportCommand } from "./export";
import { addLspCommand } from "./lsp";
import { runProgram } from "./program";
import { addRemoteCommands } from "./remote";
import { addReplayCommand } from "./replay";
import { addTestAndSyncCommands } from "./sync";
import { addTryCommand } from "./try";

runProgram([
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
