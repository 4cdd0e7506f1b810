import type { Target } from "../../schemas/protocol/common";
import { ACCEPT, PROVIDERS, REVIEW, RUN } from "../../schemas/protocol/sync";
import { type Provider, quote } from "../engine";
import {
  acceptReview,
  pendingReview,
  projectsFitting,
  providerChoices,
  providersFitting,
  runDetails,
  runSummary,
  sync,
  test,
  unreadableResults,
} from "../engine/sync";
import { refusal } from "./refusal";
import type { Service } from "./session";

/** Test, Sync, Review Changes and Accept Changes. */
export const serveSync: Service = (session) => {
  const { connection, engine, runner } = session;
  const providerAt = (target: Target): Provider | undefined => providersFitting(engine.projects(), target)[0];

  session.answer(PROVIDERS, (target) => providerChoices(engine, target));

  session.answer(RUN, ({ kind, target, ...params }, token) =>
    runner.run(token, params, async (shared) => {
      const isOne = target.provider !== undefined;
      const providers = providersFitting(engine.projects(), target);
      const options = { ...shared, includeDisabled: isOne, keepsFinished: true };
      const wholeProjects = isOne ? [] : projectsFitting(engine.projects(), target);
      const results = await (kind === "test" ? test(providers, options) : sync(providers, options, { wholeProjects }));
      if (!isOne) results.push(...unreadableResults(engine, target));
      for (const result of results) connection.console.info(runDetails(kind, result));
      return { summary: runSummary(kind, results, token.isCancellationRequested), results };
    }),
  );

  session.answer(REVIEW, (target) => {
    const provider = providerAt(target);
    return (provider && pendingReview(provider)) ?? null;
  });

  session.answer(ACCEPT, ({ target, digest }, token) => {
    const provider = providerAt(target);
    if (!provider) throw refusal(`There is no provider ${quote(target.provider ?? "")} any more.`);
    return runner.run(token, {}, () => acceptReview(provider, digest));
  });
  return {};
};
