/** Findings, their totals and the rules' manual. */
import type { Severity } from "../../schemas/settings";
import { nameOf } from "../base/paths";
import { maskSecrets } from "../base/secrets";
import { didYouMean, nearMiss, quote } from "../base/wording";
import { configPathOf } from "../edits/grants";
import { countVerdicts, type VerdictCounts, verdictsOf } from "../model/access/verdicts";
import { componentVerdictsOf } from "../model/definitions/component-verdicts";
import { isServerWithin } from "../model/servers/server-uses";
import { serverVerdictsOf } from "../model/servers/server-verdicts";
import { isWhollyListed, sourceServersOf } from "../model/servers/source-servers";
import { toolsOf } from "../model/team/catalog";
import { privateValues } from "../model/team/inline-secrets";
import { FILES } from "../platform/files";
import { RULES } from "../rules";
import { manualPage } from "../rules/support/manual";
import type { Engine, Finding } from ".";

export { describeCounts } from "../model/access/verdict-words";
export { RULES };

/** In Markdown. It throws for a code that is no rule's. */
export function rulePage(code: string): string {
  const rule = RULES.find((candidate) => candidate.code === code);
  if (rule) return manualPage(rule);
  const suggestion = nearMiss(
    code,
    RULES.map((candidate) => candidate.code),
  );
  throw new Error(
    `There is no rule ${quote(code)}.${didYouMean(suggestion) || " Run `plugwright explain` for the list."}`,
  );
}

export function tally(findings: readonly Pick<Finding, "severity">[]): {
  errors: number;
  warnings: number;
  infos: number;
} {
  const of = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return { errors: of("error"), warnings: of("warning"), infos: of("info") };
}

export interface ToolSummary {
  readonly tools: VerdictCounts;
  /** How many of the verified ones are so only by an entry in `plugwright.json` or a comment. */
  readonly vouchedTools: number;
  /** The paths of the plugins and servers that may have more tools than were counted. */
  readonly incompletePlugins: readonly string[];
}

/** Counts the tools of each plugin whose code, or one of whose agents, lies in the paths that were asked for, and those of each definition and server there. */
export function toolSummary(engine: Engine): ToolSummary {
  const plugins = engine
    .projects()
    .flatMap(({ plugins: all, settings }) => all.filter(({ path }) => !settings?.ignores(path)))
    .filter(
      ({ path, facts, users }) =>
        [path, ...facts.modules].some((module) => engine.isAskedAbout(module)) ||
        users.some((agent) => engine.isAskedAbout(configPathOf(agent))),
    );
  const componentTools = engine.projects().flatMap((project) =>
    project
      .definitions()
      .filter(({ path }) => engine.isAskedAbout(path) && !project.settings?.ignores(path))
      .flatMap((definition) => [...componentVerdictsOf(project, definition).values()]),
  );
  const servers = engine
    .projects()
    .flatMap((project) => sourceServersOf(project))
    .filter((server) => isServerWithin(server, (path) => engine.isAskedAbout(path)));
  const serverTools = servers.flatMap((server) => [...serverVerdictsOf(server).values()]);
  const tools = [...plugins.flatMap((plugin) => [...verdictsOf(plugin).values()]), ...componentTools, ...serverTools];
  return {
    tools: countVerdicts(tools),
    vouchedTools: tools.filter(({ verdict, restsOn }) => verdict === "verified" && restsOn.length > 0).length,
    incompletePlugins: [
      ...plugins.filter((plugin) => !toolsOf(plugin).isComplete),
      ...servers.filter((server) => !isWhollyListed(server)),
    ].map(({ path }) => path),
  };
}

/** A file's lines with its credentials masked. Nothing of a `.env` file is ever shown. */
export function displayedLines(engine: Engine, path: string): string[] {
  if (nameOf(path) === FILES.env) return [];
  const values = path.endsWith(".json") ? privateValues(engine.sources.json(path)?.root) : [];
  const secrets = values.map(({ at }) => ({ start: at.start + 1, end: at.end - 1 }));
  return maskSecrets(engine.files.read(path)?.text ?? "", secrets).split(/\r\n?|\n/);
}
