import { type CancellationToken, ProgressType } from "vscode-languageserver/node";
import {
  ACCEPT,
  acceptParamsSchema,
  type ProviderChoice,
  PROVIDERS,
  REVIEW,
  type Review,
  RUN,
  runParamsSchema,
  type RunProgress,
  type RunReport,
  type Target,
  targetSchema,
  TRY,
  TRY_CHOICES,
  TRY_PLAN,
  tryParamsSchema,
  type TryReport,
} from "../../schemas/messages";
import { quote } from "../base/wording";
import { agentsFitting, projectsFitting, providersFitting, tryChoices } from "../views/choices";
import { reviewOf, runDetails, runSummary, tryText } from "../reports/run-reports";
import { targetOf } from "../views/tree";
import { providerAppearance } from "../views/tree-sync";
import { statusOf, unreadableConfigs } from "../model/contracts/provider-status";
import type { Provider } from "../model/contracts/providers";
import type { Agent } from "../model/team/team";
import { createRunner, refusal, type Runner } from "./runner";
import type { Service, Session } from "./session";

const PROGRESS = new ProgressType<RunProgress>();

export const serveProviders: Service = (session) => {
  const runner = createRunner(session);
  for (const serve of [serveRuns, serveReview, serveTry]) serve(session, runner);
  return {};
};

function serveRuns({ connection, engine }: Session, runner: Runner): void {
  connection.onRequest(PROVIDERS, (params: unknown) =>
    providersFitting(engine.projects(), targetSchema.parse(params)).map((provider): ProviderChoice => {
      const { state, pending } = statusOf(provider);
      return { ...providerAppearance(provider, Date.now()), target: targetOf(provider), state, hasPending: !!pending };
    }),
  );

  connection.onRequest(RUN, (params: unknown, token: CancellationToken): Promise<RunReport> => {
    const { kind, target, timeoutMs, progressToken } = runParamsSchema.parse(params);
    const isOne = target.provider !== undefined;
    const onProgress = (progress: RunProgress): void => {
      if (progressToken !== undefined) void connection.sendProgress(PROGRESS, progressToken, progress);
    };
    return runner(token, timeoutMs, async ({ testProviders, syncProviders }, shared) => {
      const providers = providersFitting(engine.projects(), target);
      const options = { ...shared, onProgress, includeDisabled: isOne };
      const wholeProjects = isOne ? [] : projectsFitting(engine.projects(), target);
      const results = await (kind === "test"
        ? testProviders(providers, options)
        : syncProviders(providers, { ...options, wholeProjects }));
      if (!isOne) results.push(...unreadableConfigs(agentsFitting(engine.projects(), target)));
      for (const result of results) connection.console.info(runDetails(kind, result));
      return { summary: runSummary(kind, results), results };
    });
  });
}

function serveReview({ connection, engine }: Session, runner: Runner): void {
  const providerAt = (target: Target): Provider | undefined => providersFitting(engine.projects(), target)[0];

  connection.onRequest(REVIEW, (params: unknown): Review | null => {
    const provider = providerAt(targetSchema.parse(params));
    const { accepted, pending } = provider ? statusOf(provider) : {};
    return accepted && pending ? reviewOf(accepted, pending) : null;
  });

  connection.onRequest(ACCEPT, (params: unknown, token: CancellationToken) => {
    const { target, digest } = acceptParamsSchema.parse(params);
    const provider = providerAt(target);
    if (!provider) throw refusal(`There is no provider ${quote(target.provider ?? "")} any more.`);
    return runner(token, undefined, ({ acceptPending }) => acceptPending(provider, digest));
  });
}

function serveTry({ connection, engine }: Session, runner: Runner): void {
  function callOf(target: Target): [Agent, string] {
    const [agent] = agentsFitting(engine.projects(), target);
    if (agent && target.agent !== undefined && target.tool !== undefined) return [agent, target.tool];
    throw refusal("Choose a tool, and an agent that still exists.");
  }

  connection.onRequest(TRY_CHOICES, (params: unknown) => tryChoices(engine.projects(), targetSchema.parse(params)));

  connection.onRequest(TRY_PLAN, (params: unknown, token: CancellationToken) => {
    const { target, timeoutMs } = tryParamsSchema.parse(params);
    return runner(token, timeoutMs, ({ prepareTry }, options) => prepareTry(...callOf(target), options));
  });

  connection.onRequest(TRY, (params: unknown, token: CancellationToken): Promise<TryReport> => {
    const { target, timeoutMs, ...request } = tryParamsSchema.parse(params);
    return runner(token, timeoutMs, async ({ runTry }, options) => {
      const result = await runTry(...callOf(target), request, options);
      return { ...result, text: tryText(result) };
    });
  });
}
