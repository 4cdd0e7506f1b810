import type { DefinitionKind } from "../../../schemas/definition";
import type { Draft } from "../../../schemas/protocol/lifecycle";
import { child, isWithin, nameOf, parentOf } from "../../base/paths";
import { list, quote } from "../../base/wording";
import type { Project } from "../../model/team/project";
import type { Sources } from "../../model/team/sources";
import type { Agent, Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { canHoldAgent, pluginCall } from "../../platform/ravel";
import { type Change, create } from "../change";
import { declarationFor } from "../declaration";
import { setPolicies, type WantedPolicy } from "../grants";
import { createAgent } from "../team-files";
import { jsonText, mergeJsonFile } from "../text/data";
import { packageSetup } from "./package-setup";
import { allOf, type Plan, sentences } from "./plan";
import { definitionBody, guideText, pluginText, sampleTools } from "./templates";

/** A new plugin in `folder`, with whatever else its platform needs in order to load it. */
export function createPlugin(sources: Sources, projects: readonly Project[], draft: Draft, folder: string): Plan {
  const { kind, name } = draft;
  const { agent, team } = placeIn(projects, folder);
  const plan =
    kind === "source" ? createSource(sources, name, folder, agent, team) : createDefinition(kind, draft, folder);

  const taken = plan.edit.creates?.find(({ path }) => sources.text(path));
  if (taken) throw new Error(`Nothing was created: ${nameOf(taken.path)} exists already in that folder.`);
  const project = projects.findLast(({ root }) => isWithin(root, folder));
  if (project && isNameTaken(project, draft, team)) throw new Error(`Another plugin is named ${quote(name)} already.`);
  return plan;
}

/** The agent that a folder is, and the team that a `plugin.ts` there would belong to. */
function placeIn(projects: readonly Project[], folder: string): { agent?: Agent; team?: Team } {
  const agents = projects.flatMap(({ teams }) => teams.flatMap((team) => team.agents));
  const [agent, parent] = [folder, parentOf(folder)].map((path) => agents.find((each) => each.folder === path));
  return { agent, team: (agent ?? parent)?.team };
}

/** A folder name for a new agent. Letter case does not count, since some file systems ignore it. */
export function agentFolderName(plugin: string): string {
  const lower = plugin.toLowerCase();
  return canHoldAgent(lower) && lower !== "node_modules" ? plugin : `${plugin}-agent`;
}

function isNameTaken(project: Project, { kind, name }: Draft, team: Team | undefined): boolean {
  const rivals = kind === "source" ? (team?.plugins ?? []) : project.plugins;
  return (
    project.definitionsWithId(name).some(({ state }) => state !== "deleted") ||
    rivals.some(({ facts }) => facts.name?.value === name)
  );
}

function createSource(sources: Sources, name: string, folder: string, agent?: Agent, team?: Team): Plan {
  if (team && !agent && !canHoldAgent(nameOf(folder)))
    throw new Error(`Nothing was created: Ravel loads no agent from a folder named ${quote(nameOf(folder))}.`);
  const setup = packageSetup(sources, folder, team);
  if (setup.breaks !== undefined) {
    throw new Error(
      `Nothing was created: Ravel needs "type": "module" in package.json, which would break the CommonJS file ${setup.breaks}. Put the plugin in a new folder, or rename that file to .cjs.`,
    );
  }
  const show = child(folder, FILES.plugin);
  const { reference, ...declaration } = declarationFor(sources, folder, team?.folder ?? folder);
  const { reader, writer } = sampleTools(name);
  const wanted = [pluginTool(reader, "auto"), pluginTool(writer, "ask")];
  const tools = wanted.map(({ name, policy }) => ({ name, policy }));
  // In a team at work, which agent gets a tool is the author's decision.
  const isGranted = !agent || agent.team.agents.length === 1;
  const edit = allOf(
    create(show, (reference ? `${reference}\n` : "") + pluginText(name)),
    agent
      ? isGranted
        ? setPolicies(agent, wanted)
        : []
      : mergeJsonFile(sources, child(folder, FILES.tools), { tools }),
    sources.text(child(folder, FILES.agent)) ? [] : createAgent(folder),
    setup.step,
    declaration,
  );
  const inherited = agent?.plugin && quote(agent.plugin.facts.name?.value ?? FILES.plugin);
  const caution = sentences(
    setup.changesType && 'This sets "type": "module" in package.json, so Node will run its .js files as ES modules.',
    inherited && `An agent has one plugin, so this agent and those below it lose the tools of ${inherited}.`,
  );
  return {
    edit,
    show,
    summary: sentences(
      describeFiles(edit),
      !isGranted && "No agent has its tools yet: run Attach to Agent.",
      setup.hasZod4 && "This package uses zod 4, under which Ravel drops descriptions and bounds. Use zod 3.",
      setup.needsInstall && "Install its dependencies, or TypeScript will report errors in plugin.ts.",
    ),
    caution: caution || undefined,
    installIn: setup.needsInstall ? parentOf(setup.path) : undefined,
  };
}

function pluginTool(name: string, policy: WantedPolicy["policy"]): WantedPolicy {
  return { name, call: pluginCall(name), family: "plugin", policy };
}

function createDefinition(kind: DefinitionKind, draft: Draft, folder: string): Plan {
  const show = child(folder, draft.name + FILES.definitionSuffix);
  const isGuide = kind === "skill" || kind === "package";
  const edit = allOf(
    create(show, jsonText(definitionBody(kind, draft))),
    isGuide ? create(child(folder, `${draft.name}.md`), guideText(draft.name)) : [],
  );
  return { edit, show, summary: describeFiles(edit) };
}

function describeFiles({ creates = [], edits }: Change): string {
  const changed = [...new Set(edits.map(({ at }) => nameOf(at.path)))];
  const more = changed.length > 0 ? `, and added to ${list(changed)}` : "";
  return `Created ${list(creates.map(({ path }) => nameOf(path)))}${more}.`;
}
