import type { Target } from "../../schemas/protocol/common";
import { TRY, TRY_CHOICES, TRY_PLAN } from "../../schemas/protocol/try";
import { type Caller, callerFitting, prepareTry, runTry, tryChoices, tryText } from "../engine/try";
import { refusal } from "./refusal";
import type { Service } from "./session";

/** Try Tool. */
export const serveTry: Service = (session) => {
  const { engine, runner } = session;

  function callOf(target: Target): [Caller, string] {
    const caller = callerFitting(engine.projects(), target);
    if (caller && target.tool !== undefined) return [caller, target.tool];
    throw refusal("Choose a tool, and an agent that still exists.");
  }

  session.answer(TRY_CHOICES, (target) => tryChoices(engine.projects(), target));

  session.answer(TRY_PLAN, ({ target, ...params }, token) =>
    runner.run(token, params, (options) => prepareTry(...callOf(target), options)),
  );

  session.answer(TRY, ({ target, timeoutMs, progressToken, ...request }, token) =>
    runner.run(token, { timeoutMs, progressToken }, async (options) => {
      const result = await runTry(...callOf(target), request, options);
      return { ...result, text: tryText(result) };
    }),
  );
  return {};
};
