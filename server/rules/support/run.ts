import { chunks, compareText, flatMap, uniqueBy } from "../../base/collections";
import { covers, type Location, locationKey } from "../../base/location";
import { memoByObject, once } from "../../base/memo";
import { agentFiles, documentsIn, type PlacedFile, projectFiles, teamFiles } from "../../model/team/file-roles";
import type { Project } from "../../model/team/project";
import type { Agent, Plugin, Team } from "../../model/team/team";
import type { DefinitionDocument } from "../../readers/definition";
import type { Document } from "../../readers/document";
import type { Checks, Finding, Reports, Rule } from "./rule";

/** Told of a rule that throws. The other findings stand. */
export type FailureListener = (code: string, subject: string, error: unknown) => void;

/** A longer span buries the code in squiggles, so only its first line is marked. */
const MOST_LINES = 8;

/** Every edit confirms each cached result, so agents with the same plugin share one. */
const AGENTS_PER_BATCH = 25;

/** Returns a function that gives a project's findings, checking again only what a change can affect. */
export function createChecker(
  rules: readonly Rule[],
  onFailure: FailureListener,
): (project: Project) => readonly Finding[] {
  const runner = <Args extends unknown[]>(
    check: keyof Checks,
    call: (rule: Rule, ...args: Args) => Reports | undefined,
    among = rules,
  ) => {
    const applicable = among.filter((rule) => check in rule);
    return (subject: string, ...args: Args): Finding[] => {
      const findings: Finding[] = [];
      for (const rule of applicable) {
        try {
          for (const report of call(rule, ...args) ?? []) {
            const { at, message, related, fixes, isCommonSyntax, severity = rule.severity } = report;
            findings.push({ code: rule.code, severity, subject, at, message, related, fixes, isCommonSyntax });
          }
        } catch (error) {
          onFailure(rule.code, subject, error);
        }
      }
      return findings;
    };
  };
  const run = {
    document: runner("document", (rule, document: Document, project: Project) => rule.document?.(document, project)),
    agent: runner("agent", (rule, agent: Agent) => rule.agent?.(agent)),
    plugin: runner("plugin", (rule, plugin: Plugin) => rule.plugin?.(plugin)),
    definition: runner("definition", (rule, definition: DefinitionDocument, project: Project) =>
      rule.definition?.(definition, project),
    ),
    project: runner("project", (rule, project: Project) => rule.project?.(project)),
  };
  const inDocuments = (project: Project, documents: readonly Document[]): Finding[] =>
    flatMap(documents, (document) =>
      document.problems.length > 0 ? run.document(document.path, document, project) : [],
    );
  const inFiles = (project: Project, files: readonly PlacedFile[]): Finding[] =>
    inDocuments(project, documentsIn(project.sources, files));

  const inAgent = (agent: Agent): Finding[] =>
    inFiles(agent.team.project, agentFiles(agent)).concat(run.agent(agent.folder, agent));
  const inBatch = memoByObject((agents: readonly Agent[]) => flatMap(agents, inAgent), areBothEmpty);
  const batchesOf = memoByObject(({ agentsByPlugin }: Team) =>
    agentsByPlugin.flatMap((agents) => chunks(agents, AGENTS_PER_BATCH)),
  );
  const inPlugin = memoByObject(
    (plugin: Plugin) => [
      ...inDocuments(plugin.team.project, [plugin.facts]),
      ...(plugin.facts.isBroken ? [] : run.plugin(plugin.path, plugin)),
    ],
    areBothEmpty,
  );
  // One memo for each rule, or one that reads the plugins would make those that read every agent run on each edit.
  const teamChecks = [
    (team: Team): Finding[] => inFiles(team.project, teamFiles(team)),
    ...rules
      .filter((rule) => "team" in rule)
      .map((only) => runner("team", (rule, team: Team) => rule.team?.(team), [only]))
      .map((check) => (team: Team) => check(team.folder, team)),
  ].map((check) => memoByObject(check, areBothEmpty));
  const inDefinitions = memoByObject((project: Project) =>
    project
      .definitions()
      .flatMap((definition) => [
        ...inDocuments(project, [definition]),
        ...(definition.isBroken ? [] : run.definition(definition.path, definition, project)),
      ]),
  );
  const inProject = memoByObject((project: Project) => [
    ...inFiles(project, projectFiles(project)),
    ...run.project(project.root, project),
  ]);

  return memoByObject((project: Project) =>
    configured(project, [
      ...project.teams.flatMap((team) => [
        ...teamChecks.flatMap((check) => check(team)),
        ...batchesOf(team).flatMap(inBatch),
        ...team.plugins.flatMap(inPlugin),
      ]),
      ...inDefinitions(project),
      ...inProject(project),
    ]),
  );
}

function areBothEmpty(before: readonly Finding[], after: readonly Finding[]): boolean {
  return before.length === 0 && after.length === 0;
}

/** Applies `plugwright.json` and silencing comments, and says each thing once, in the order of the text. */
function configured(project: Project, findings: readonly Finding[]): Finding[] {
  const { settings } = project;
  const silences = once(() => project.plugins.flatMap((plugin) => plugin.facts.silences));
  const isSilenced = ({ code, at }: Finding): boolean =>
    silences().some(
      ({ line, codes }) => covers(line, at.path, at.start) && (codes.length === 0 || codes.includes(code)),
    );
  return uniqueBy(findings, ({ code, at, message }) => `${code} ${locationKey(at)} ${message}`)
    .flatMap((finding) => {
      const severity = settings?.levelOf(finding.code, finding.at.path) ?? finding.severity;
      if (severity === "off" || settings?.ignores(finding.at.path) || isSilenced(finding)) return [];
      return [{ ...finding, severity, at: shortened(project, finding.at) }];
    })
    .sort((a, b) => compareText(a.at.path, b.at.path) || a.at.start - b.at.start || compareText(a.code, b.code));
}

function shortened({ sources }: Project, at: Location): Location {
  const lines =
    sources
      .text(at.path)
      ?.text.slice(at.start, at.end)
      .split(/\r?\n/, MOST_LINES + 1) ?? [];
  return lines.length > MOST_LINES ? { ...at, end: at.start + (lines[0]?.length ?? 0) } : at;
}
