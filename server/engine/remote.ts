/** Definitions on a RevoEngine instance. Nothing connects until one of these functions is called. */
import type {
  AgentSummary,
  AttachReport,
  ProbeReport,
  PromptReport,
  PublishReport,
  StatusReport,
} from "../../schemas/remote";
import { relative } from "../base/paths";
import { didYouMean, list, nearMiss, quote } from "../base/wording";
import {
  currentDefinitions,
  definitionsToPublish,
  planPublish,
  publishObstacleFinder,
  withDependencies,
} from "../model/instance/plan";
import { statusesOf } from "../model/instance/statuses";
import type { DefinitionDocument } from "../readers/definition";
import type { AttachRequest, InstanceError, InstanceOptions } from "../runtime/instance";
import type { Engine, Note, Project } from ".";
import { rememberReading } from "./last-reading";

export {
  attachText,
  hasErrorStatus,
  outcomeSummary,
  overwriteCount,
  planSummary,
  planText,
  probeSummary,
  probeText,
  progressOf,
  promptSummary,
  promptText,
  statusSummary,
  statusText,
} from "../reports/remote";
export { diffSides } from "../reports/remote-diff";
export { definitionChoices } from "../views/tree-instance";
export { lastStatus } from "./last-reading";
export { currentDefinitions };
export type { DefinitionDocument, InstanceError, InstanceOptions };

/** The definitions in the paths that were asked for. */
export function definitionsAskedAbout(engine: Engine, project: Project): DefinitionDocument[] {
  return currentDefinitions(project).filter(({ path }) => engine.isAskedAbout(path));
}

export function definitionNamed(project: Project, id: string): DefinitionDocument {
  const definition = project.definitionWithId(id);
  if (definition) return definition;
  const ids = currentDefinitions(project).flatMap((each) => each.id?.value ?? []);
  const choices = ids.length > 0 ? ` The ids are ${list(ids.map(quote), "and", 10)}.` : "";
  throw new Error(`No definition here has the id ${quote(id)}.${didYouMean(nearMiss(id, ids)) || choices}`);
}

export async function remoteStatus(
  engine: Engine,
  project: Project,
  definitions: readonly DefinitionDocument[],
  options: InstanceOptions,
): Promise<StatusReport> {
  const { connect, surveyInstance } = await import("../runtime/instance");
  const instance = await connect(options);
  const survey = await surveyInstance(instance, project, definitions);
  rememberReading(engine, project, survey);
  const plugins = statusesOf(project, definitions, survey, engine.findingsIn(project));
  return instance.redactor.data({ instance: survey.origin, plugins });
}

export type PublishResult = { readonly obstacles: readonly Note[] } | PublishReport;

/** `confirm` is shown every plan that has a write. If it says no, the steps stay `planned`. */
export async function publish(
  engine: Engine,
  project: Project,
  chosen: readonly DefinitionDocument[],
  options: InstanceOptions,
  confirm: (plan: PublishReport) => Promise<boolean>,
): Promise<PublishResult> {
  const obstaclesOf = publishObstacleFinder(project, engine.findingsIn(project));
  const inChosen = chosen.flatMap(obstaclesOf);
  if (inChosen.length > 0) return { obstacles: inChosen };

  const { applyWrites, connect, plannedStep, surveyInstance } = await import("../runtime/instance");
  const instance = await connect(options);
  const survey = await surveyInstance(instance, project, chosen);
  rememberReading(engine, project, survey);
  if (chosen.some((definition) => !project.definitions().includes(definition)))
    throw new Error("A definition changed while the instance was being read, so nothing was published. Try again.");
  const definitions = definitionsToPublish(project, chosen, survey);
  const obstacles = definitions.flatMap(obstaclesOf);
  if (obstacles.length > 0) return { obstacles };

  const { writes, unchanged } = planPublish(project, definitions, survey);
  const plan = instance.redactor.data<PublishReport>({
    instance: survey.origin,
    steps: writes.map(plannedStep),
    unchanged: unchanged.map(({ status }) => status),
  });
  if (writes.length === 0 || !(await confirm(plan))) return plan;
  const applied = await applyWrites(instance, project, writes, survey);
  rememberReading(engine, project, applied.survey);
  return { ...plan, steps: instance.redactor.data(applied.steps) };
}

export async function remoteProbe(
  project: Project,
  definition: DefinitionDocument,
  kind: ProbeReport["kind"],
  options: InstanceOptions,
): Promise<ProbeReport> {
  if (kind === "sync" && definition.guide)
    throw new Error(`A ${definition.guide.key} has no list of tools to sync. Test it on the instance instead.`);
  const { connect, probe, publishedPlugin } = await import("../runtime/instance");
  const instance = await connect(options);
  return probe(instance, await publishedPlugin(instance, project, definition), kind);
}

export async function remoteAttach(
  engine: Engine,
  project: Project,
  definition: DefinitionDocument,
  request: AttachRequest,
  options: InstanceOptions,
): Promise<AttachReport> {
  if (request.action === "attach") requireWithinGuards(engine, project, definition);
  const { changeAttachment, connect, publishedPlugin } = await import("../runtime/instance");
  const instance = await connect(options);
  const plugin = await publishedPlugin(instance, project, definition, { mayBeDeleted: request.action === "detach" });
  return changeAttachment(instance, plugin, request);
}

/** A plugin brings the tools of all that it depends on. */
function requireWithinGuards(engine: Engine, project: Project, definition: DefinitionDocument): void {
  const paths = withDependencies(project, [definition]).map(({ path }) => path);
  const breach = engine
    .findingsIn(project)
    .find(({ code, severity, at }) => code === "guard-violation" && severity === "error" && paths.includes(at.path));
  if (breach) throw new Error(`Nothing was attached. In ${relative(project.root, breach.at.path)}: ${breach.message}`);
}

export async function remotePrompt(
  engine: Engine,
  project: Project,
  definition: DefinitionDocument,
  { text, agent }: { readonly text: string; readonly agent?: string },
  options: InstanceOptions,
): Promise<PromptReport> {
  if (text.trim() === "") throw new Error("The prompt is empty. Give the text to send.");
  requireWithinGuards(engine, project, definition);
  const { connect, prompt, publishedPlugin } = await import("../runtime/instance");
  const instance = await connect(options);
  return prompt(instance, await publishedPlugin(instance, project, definition), text, agent);
}

/** Throws for an address to which no key may be sent. It does not connect. */
export async function instanceOrigin(url: string, source: string): Promise<string> {
  return (await import("../runtime/instance")).originOf(url, source);
}

export async function remoteAgents(options: InstanceOptions): Promise<AgentSummary[]> {
  const { connect, listAgents } = await import("../runtime/instance");
  const instance = await connect(options);
  return instance.redactor.data(await listAgents(instance));
}
