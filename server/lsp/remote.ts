import { ResponseError } from "vscode-languageserver/node";
import type { Target } from "../../schemas/protocol/common";
import {
  CONFIRM_WRITE,
  DEFINITIONS,
  INSTANCE_AGENTS,
  INSTANCE_DIFF,
  INSTANCE_ORIGIN,
  KEY_REFUSED,
  REMOTE,
  type RemoteOperation,
  type RemoteOutcome,
  URL_SETTING,
  type WriteProposal,
} from "../../schemas/protocol/remote";
import type { AttachReport } from "../../schemas/remote";
import { type Engine, messageOf, type Project, quote } from "../engine";
import * as remote from "../engine/remote";
import type { Service, Session } from "./session";

type Confirm = (proposal: WriteProposal) => Promise<boolean>;

const urlSource = `the setting ${URL_SETTING}`;

/** The commands for a RevoEngine instance. */
export const serveRemote: Service = (session) => {
  const { connection, engine, runner } = session;
  session.answer(DEFINITIONS, (target) => remote.definitionChoices(engine.projects(), target));

  session.answer(INSTANCE_DIFF, (target) => {
    const plugin = remote
      .lastStatus(engine, projectAt(engine, target))
      ?.plugins.find(({ id }) => id === target.provider);
    return plugin ? remote.diffSides(plugin) : null;
  });

  session.answer(INSTANCE_ORIGIN, ({ url }) => remote.instanceOrigin(url, "this field"));

  session.answer(INSTANCE_AGENTS, ({ url, ...params }, token) =>
    runner.run(token, params, (options) => remote.remoteAgents({ ...options, url, urlSource })).catch(explainFailure),
  );

  session.answer(REMOTE, ({ url, target, operation, ...params }, token) =>
    runner
      .run(token, params, async (options) => {
        const confirm: Confirm = async (proposal) =>
          (await connection.sendRequest(CONFIRM_WRITE, proposal, token)) === true;
        const outcome = await perform(session, target, operation, { ...options, url, urlSource }, confirm).catch(
          (error: unknown): RemoteOutcome => {
            // Even after a cancel, the user must hear that a write may have been made.
            if (!(error as remote.InstanceError).isUncertain) throw error;
            return { tone: "error", summary: messageOf(error) };
          },
        );
        if (outcome.summary !== undefined) connection.console.info(outcome.summary);
        return outcome;
      })
      .catch(explainFailure),
  );
  return {};
};

async function perform(
  session: Session,
  target: Target,
  operation: RemoteOperation,
  options: remote.InstanceOptions,
  confirm: Confirm,
): Promise<RemoteOutcome> {
  const { engine } = session;
  const project = projectAt(engine, target);
  const one = (): remote.DefinitionDocument => remote.definitionNamed(project, target.provider ?? "");
  const chosen = (): remote.DefinitionDocument[] =>
    target.provider === undefined ? remote.currentDefinitions(project) : [one()];
  switch (operation.kind) {
    case "status":
      return {
        tone: "info",
        summary: remote.statusSummary(await remote.remoteStatus(engine, project, chosen(), options)),
      };
    case "publish":
      return publish(session, project, chosen(), options, confirm);
    case "test":
    case "sync": {
      const report = await remote.remoteProbe(project, one(), operation.kind, options);
      const tone = remote.hasErrorStatus(report) ? "error" : "info";
      return { tone, summary: remote.probeSummary(report), details: remote.probeText(report) };
    }
    case "attach":
    case "detach": {
      const { kind: action, place } = operation;
      const label = action === "attach" ? "Attach" : "Detach";
      const ask = (plan: AttachReport): Promise<boolean> =>
        confirm({
          title: `${label} ${quote(plan.id)}?`,
          action: label,
          summary: remote.attachText({ ...plan, notes: [] }),
          details: plan.notes.length > 0 ? remote.attachText(plan) : undefined,
        });
      const report = await remote.remoteAttach(engine, project, one(), { action, place, confirm: ask }, options);
      return { tone: "info", summary: report.outcome === "planned" ? undefined : remote.attachText(report) };
    }
    case "prompt": {
      const report = await remote.remotePrompt(engine, project, one(), operation, options);
      const tone = report.outcome === "answered" ? "info" : report.outcome === "failed" ? "error" : "warning";
      return { tone, summary: remote.promptSummary(report), details: remote.promptText(report) };
    }
  }
}

async function publish(
  session: Session,
  project: Project,
  chosen: readonly remote.DefinitionDocument[],
  options: remote.InstanceOptions,
  confirm: Confirm,
): Promise<RemoteOutcome> {
  const result = await remote.publish(session.engine, project, chosen, options, (plan) => {
    const discardsWork = remote.overwriteCount(plan) > 0;
    return confirm({
      title: "Publish this plan?",
      action: discardsWork ? "Publish and Overwrite the Edits Made on the Instance" : "Publish",
      discardsWork,
      summary: remote.planSummary(plan),
      details: remote.planText(plan),
    });
  });
  if ("obstacles" in result) return { tone: "error", problems: session.placed(result.obstacles) };
  switch (remote.progressOf(result)) {
    case "nothing-to-do": {
      const details = result.unchanged.some(({ notes }) => notes.length > 0) ? remote.planText(result) : undefined;
      return { tone: "info", summary: remote.planSummary(result), details };
    }
    case "not-started":
      return { tone: "info" };
    case "done":
      return { tone: "info", summary: remote.outcomeSummary(result) };
    case "stopped":
      return {
        tone: "error",
        summary: remote.outcomeSummary(result),
        details: remote.outcomeSummary(result),
        isKeyRefused: result.steps.some(({ httpStatus }) => httpStatus === KEY_REFUSED),
      };
  }
}

function projectAt(engine: Engine, target: Target): Project {
  const project = engine.projects().find(({ root }) => root === target.project);
  if (!project) throw new Error("The project is no longer in the workspace.");
  return project;
}

function explainFailure(error: unknown): never {
  const isKeyRefused = (error as remote.InstanceError).httpStatus === KEY_REFUSED;
  throw isKeyRefused ? new ResponseError(KEY_REFUSED, messageOf(error)) : error;
}
