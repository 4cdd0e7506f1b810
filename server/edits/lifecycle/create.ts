import type { DefinitionKind } from "../../../schemas/definition";
import type { Draft } from "../../../schemas/protocol/lifecycle";
import { child, isWithin, nameOf, parentOf } from "../../base/paths";
import { list, quote } from "../../base/wording";
import type { Project } from "../../model/team/project";
import { nearestPackage } from "../../model/team/runtime";
import type { Sources } from "../../model/team/sources";
import type { Agent, Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { pluginCall } from "../../platform/ravel";
import { type Change, create, type Step } from "../change";
import { declarationFor } from "../declaration";
import { setPolicies, type WantedPolicy } from "../grants";
import { createAgent, createPackage, DEPENDENCIES, makeModule } from "../team-files";
import { jsonText, mergeJsonFile } from "../text/data";
import { allOf, type Plan } from "./plan";
import { definitionBody, guideText, pluginText, sampleTools } from "./templates";

/** A new plugin in `folder`, with whatever else its platform needs in order to load it. */
export function createPlugin(sources: Sources, projects: readonly Project[], draft: Draft, folder: string): Plan {
  const { kind, name } = draft;
  const show = child(folder, kind === "source" ? FILES.plugin : name + FILES.definitionSuffix);
  const agents = projects.flatMap(({ teams }) => teams.flatMap((team) => team.agents));
  const [agent, parent] = [folder, parentOf(folder)].map((path) => agents.find((each) => each.folder === path));
  const team = (agent ?? parent)?.team;
  const edit =
    kind === "source" ? sourceFiles(sources, name, folder, agent, team) : definitionFiles(kind, draft, show, folder);

  const paths = edit.creates?.map(({ path }) => path) ?? [];
  const taken = paths.find(sources.text);
  if (taken !== undefined) throw new Error(`Nothing was created: ${nameOf(taken)} exists already in that folder.`);
  const project = projects.findLast(({ root }) => isWithin(root, folder));
  if (project && isNameTaken(project, draft, team)) throw new Error(`Another plugin is named ${quote(name)} already.`);
  const advice = paths.map(nameOf).includes(FILES.package)
    ? ' Run "npm install" there, so that TypeScript finds its types.'
    : "";
  return { edit, show, summary: `Created ${list(paths.map(nameOf))}.${advice}`, caution: displacement(agent, draft) };
}

function isNameTaken(project: Project, { kind, name }: Draft, team: Team | undefined): boolean {
  const rivals = kind === "source" ? (team?.plugins ?? []) : project.plugins;
  return (
    project.definitionsWithId(name).some(({ state }) => state !== "deleted") ||
    rivals.some(({ facts }) => facts.name?.value === name)
  );
}

function displacement(agent: Agent | undefined, { kind }: Draft): string | undefined {
  const inherited = kind === "source" ? agent?.plugin : undefined;
  const name = quote(inherited?.facts.name?.value ?? FILES.plugin);
  return inherited && `Plugins never merge, so this agent and those below it lose the tools of ${name}.`;
}

function sourceFiles(sources: Sources, name: string, folder: string, agent?: Agent, team?: Team): Change {
  const root = team?.folder ?? folder;
  const { reference, ...declaration } = declarationFor(sources, folder, root);
  const { reader, writer } = sampleTools(name);
  const wanted = [pluginTool(reader, "auto"), pluginTool(writer, "ask")];
  const tools = wanted.map(({ name, policy }) => ({ name, policy }));
  return allOf(
    create(child(folder, FILES.plugin), (reference ? `${reference}\n` : "") + pluginText(name)),
    agent ? setPolicies(agent, wanted) : mergeJsonFile(sources, child(folder, FILES.tools), { tools }),
    sources.text(child(folder, FILES.agent)) ? [] : createAgent(folder),
    packageFile(sources, folder, root, team !== undefined),
    declaration,
  );
}

function pluginTool(name: string, policy: WantedPolicy["policy"]): WantedPolicy {
  return { name, call: pluginCall(name), family: "plugin", policy };
}

/** A `package.json` above the team is another project's: it may serve a team that exists, but is never changed. */
function packageFile(sources: Sources, folder: string, root: string, isTeam: boolean): Step {
  const manifest = nearestPackage(sources, folder);
  if (manifest && isWithin(root, manifest.path)) return makeModule(sources, manifest.path);
  return isTeam && manifest?.root.get("type").value === "module" ? [] : createPackage(root, DEPENDENCIES);
}

function definitionFiles(kind: DefinitionKind, draft: Draft, path: string, folder: string): Change {
  const isGuide = kind === "skill" || kind === "package";
  return allOf(
    create(path, jsonText(definitionBody(kind, draft))),
    isGuide ? create(child(folder, `${draft.name}.md`), guideText(draft.name)) : [],
  );
}
