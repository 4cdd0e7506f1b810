import { chunks, flatMap } from "../../base/collections";
import { memo, memoByObject } from "../../base/memo";
import { type JudgedTool, verdictOf, verdictsOf } from "../../model/access/verdicts";
import { type JudgedServerTool, serverVerdictOf, serverVerdictsOf } from "../../model/servers/server-verdicts";
import { SourceServer, sourceServersOf } from "../../model/servers/source-servers";
import { agentFiles, documentsIn, type PlacedFile, projectFiles, teamFiles } from "../../model/team/file-roles";
import { type Handler, handlersNamed, handlersOf } from "../../model/team/handlers";
import type { Project } from "../../model/team/project";
import type { Agent, Plugin, Team } from "../../model/team/team";
import type { Document } from "../../readers/document";
import { configured, eachOnce } from "./configured";
import type { Checks, Finding, Reports, Rule } from "./rule";

/** Told of a rule that throws. The other findings stand. */
export type FailureListener = (code: string, subject: string, error: unknown) => void;

/** Checks whose findings are cached together. */
type Part = () => readonly Finding[];

export interface Checker {
  /** Checks again only what a change can affect. */
  readonly findingsIn: (project: Project) => readonly Finding[];
  /** The same work in pieces, for a caller that pauses between them. */
  readonly partsOf: (project: Project) => readonly Part[];
  /** What the checks of a single tool or handler find for one name, with no other handler followed. */
  readonly findingsOfItem: (owner: Plugin | SourceServer, name: string) => readonly Finding[];
}

/** Every edit confirms each cached result, so agents with the same plugin share one. */
const AGENTS_PER_BATCH = 25;

export function createChecker(rules: readonly Rule[], onFailure: FailureListener): Checker {
  const rulesFor = (check: keyof Checks): Rule[] => rules.filter((rule) => check in rule);
  const [documentRules, agentRules, pluginRules] = [rulesFor("document"), rulesFor("agent"), rulesFor("plugin")];
  const [toolRules, handlerRules] = [rulesFor("tool"), rulesFor("handler")];
  const [serverRules, serverToolRules] = [rulesFor("server"), rulesFor("serverTool")];

  function run(
    some: readonly Rule[],
    subject: string,
    check: (rule: Rule) => Reports | undefined,
    item?: string,
  ): Finding[] {
    const findings: Finding[] = [];
    for (const rule of some) {
      try {
        for (const report of check(rule) ?? [])
          findings.push({ ...report, code: rule.code, severity: report.severity ?? rule.severity, subject, item });
      } catch (error) {
        onFailure(rule.code, subject, error);
      }
    }
    return findings;
  }

  const inDocuments = (project: Project, documents: readonly Document[]): Finding[] =>
    flatMap(documents, (document) =>
      document.problems.length > 0
        ? run(documentRules, document.path, (rule) => rule.document?.(document, project))
        : [],
    );
  const inFiles = (project: Project, files: readonly PlacedFile[]): Finding[] =>
    documentRules.length > 0 ? inDocuments(project, documentsIn(project.sources, files)) : [];
  const inAgent = (agent: Agent): Finding[] =>
    inFiles(agent.team.project, agentFiles(agent)).concat(run(agentRules, agent.folder, (rule) => rule.agent?.(agent)));
  const inItems = (plugin: Plugin, tools: readonly JudgedTool[], handlers: readonly Handler[]): Finding[] => [
    ...flatMap(tools, (tool) => run(toolRules, plugin.path, (rule) => rule.tool?.(tool), tool.name)),
    ...flatMap(handlers, (each) => run(handlerRules, plugin.path, (rule) => rule.handler?.(each, plugin), each.name)),
  ];
  const inPlugin = (plugin: Plugin): Finding[] => {
    const problems = inDocuments(plugin.team.project, [plugin.facts]);
    if (plugin.facts.isBroken) return problems;
    const tools = toolRules.length > 0 ? [...verdictsOf(plugin).values()] : [];
    return [
      ...problems,
      ...run(pluginRules, plugin.path, (rule) => rule.plugin?.(plugin)),
      ...inItems(plugin, tools, handlerRules.length > 0 ? handlersOf(plugin) : []),
    ];
  };
  const inServerTool = (tool: JudgedServerTool): Finding[] =>
    run(serverToolRules, tool.server.path, (rule) => rule.serverTool?.(tool), tool.name);
  const inServer = memoByObject((server: SourceServer): Finding[] => [
    ...inDocuments(server.project, [server.facts]),
    ...(server.facts.isBroken ? [] : run(serverRules, server.path, (rule) => rule.server?.(server))),
    ...(serverToolRules.length > 0 ? flatMap([...serverVerdictsOf(server).values()], inServerTool) : []),
  ]);
  const inDefinitions = (project: Project): Finding[] =>
    project
      .definitions()
      .flatMap((definition) => [
        ...inDocuments(project, [definition]),
        ...(definition.isBroken ? [] : run(rules, definition.path, (rule) => rule.definition?.(definition, project))),
      ]);

  const partsOfTeam = (team: Team): Part[] => [
    () => inFiles(team.project, teamFiles(team)),
    // One for each rule, or one that reads the plugins would make those that read every agent run on each edit.
    ...rulesFor("team").map((only) => () => run([only], team.folder, (rule) => rule.team?.(team))),
    ...team.agentsByPlugin
      .flatMap((agents) => chunks(agents, AGENTS_PER_BATCH))
      .map((batch) => () => flatMap(batch, inAgent)),
    ...team.plugins.map((plugin) => () => inPlugin(plugin)),
  ];
  const partsOf = memoByObject((project: Project): Part[] =>
    [
      ...project.teams.flatMap(partsOfTeam),
      () => flatMap(sourceServersOf(project), inServer),
      () => inDefinitions(project),
      () => [
        ...inFiles(project, projectFiles(project)),
        ...run(rules, project.root, (rule) => rule.project?.(project)),
      ],
    ].map((part) => memo(() => configured(project, part()), areBothEmpty)),
  );
  return {
    findingsIn: memoByObject((project: Project) => eachOnce(flatMap(partsOf(project), (part) => part()))),
    partsOf,
    findingsOfItem(owner, name) {
      if (owner instanceof SourceServer) {
        const judged = serverVerdictOf(owner, name);
        return configured(owner.project, judged ? inServerTool(judged) : []);
      }
      const tool = verdictOf(owner, name);
      return configured(owner.team.project, inItems(owner, tool ? [tool] : [], handlersNamed(owner, name)));
    },
  };
}

function areBothEmpty(before: readonly Finding[], after: readonly Finding[]): boolean {
  return before.length === 0 && after.length === 0;
}
