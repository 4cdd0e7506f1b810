import { randomUUID } from "node:crypto";
import { LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import type { Target } from "../../schemas/protocol/common";
import { SAVE_CALL, TRY, TRY_CHOICES, TRY_PLAN, type TryReport } from "../../schemas/protocol/try";
import { isWithin, relative } from "../engine";
import {
  type Caller,
  callerFitting,
  callOfProposal,
  folderOfCaller,
  HttpRefusal,
  type MadeCall,
  obstacleToSaving,
  prepareTry,
  projectOfCaller,
  runTry,
  saveCall,
  savedNotes,
  tryChoices,
  tryText,
} from "../engine/try";
import { withDebugger } from "./debugging";
import { refusal } from "./refusal";
import type { Service } from "./session";

/** Try Tool, Debug Tool and Save as Test. */
export const serveTry: Service = (session) => {
  const { engine, runner } = session;
  /** The last call of each tool that can be saved. */
  const lastCalls = new Map<string, { id: string; target: Target; made: MadeCall }>();

  function callOf(target: Target): [Caller, string] {
    const caller = callerFitting(engine.projects(), target);
    if (caller && target.tool !== undefined) return [caller, target.tool];
    throw refusal("Choose a tool, and an agent or a definition that still exists.");
  }

  function keepForSaving(caller: Caller, target: Target, made: MadeCall): TryReport["saving"] {
    if (obstacleToSaving(made.shown) !== undefined) return undefined;
    const [id, folder] = [randomUUID(), folderOfCaller(caller)];
    lastCalls.set(made.shown.tool, { id, target, made });
    const files = projectOfCaller(caller).layout.calls.filter((path) => isWithin(folder, path));
    return { id, folder: session.uriOf(folder), files: files.map((path) => relative(folder, path)) };
  }

  session.answer(TRY_CHOICES, (target) => tryChoices(engine.projects(), target));

  session.answer(TRY_PLAN, ({ target, ...params }, token) =>
    runner.run(token, params, (options) => prepareTry(...callOf(target), options).catch(withStatus)),
  );

  session.answer(TRY, ({ target, timeoutMs, nodePath, progressToken, debug, ...request }, token) =>
    runner.run(token, { timeoutMs, nodePath, progressToken }, async (options) => {
      const [caller, named] = callOf(target);
      const { proposal } = target;
      const repeated = proposal !== undefined && "team" in caller ? callOfProposal([caller.team], proposal) : undefined;
      const [tool, asked] = [repeated?.tool ?? named, { ...request, ...repeated?.request }];
      const choice = { likelyPlugin: undefined, caller: () => caller };
      const made = await runTry(choice, tool, asked, withDebugger(session, options, debug)).catch(withStatus);
      return { ...made.shown, text: tryText(made.shown), saving: keepForSaving(caller, target, made) };
    }),
  );

  session.answer(SAVE_CALL, ({ id, uri, ...params }, token) =>
    runner.run(token, params, async (options) => {
      const [call, path] = [[...lastCalls.values()].find((each) => each.id === id), session.pathOf(uri)];
      if (!call) throw refusal("The language server no longer has this call. Try the tool again, then save it.");
      if (path === undefined) throw refusal("A call can be saved only to a file on disk.");
      const saved = await saveCall({ ...call.made, caller: callOf(call.target)[0] }, path, options);
      session.refresh([path]);
      return { ...saved, notes: savedNotes(saved) };
    }),
  );
  return {};
};

/** After a 401 the client offers to replace the credential. */
function withStatus(error: unknown): never {
  if (!(error instanceof HttpRefusal)) throw error;
  throw new ResponseError(LSPErrorCodes.RequestFailed, error.message, { httpStatus: error.httpStatus });
}
