import { changeText } from "../../edits/fixes/values";
import {
  definitionContradictions,
  pluginContradictions,
  type SelfContradiction,
} from "../../model/access/contradictions";
import type { Project } from "../../model/team/project";
import { componentDefinition } from "../support/examples";
import type { Report, Rule } from "../support/rule";

const declaring = (mode: string): string =>
  componentDefinition({ mutationIntent: "destructive", approvalPolicy: { mode } });

export const safetyContradiction: Rule = {
  code: "safety-contradiction",
  severity: "error",
  summary: "A safety declaration disagrees with itself.",
  explanation:
    "It says `read` and `irreversible`; or it is destructive or an external write, with approval `none`; or its tier is below its intent. Defaults and a tool's own fields are merged first, the most specific winning. An external write is the intent `external`, or any intent but `read` with the scope `external`.",
  example: { bad: { "stock.plugin.json": declaring("none") }, good: { "stock.plugin.json": declaring("always") } },
  plugin: ({ team, facts }) => withFixes(team.project, pluginContradictions(facts)),
  definition: (definition, project) => withFixes(project, definitionContradictions(definition)),
};

function withFixes({ sources }: Project, contradictions: readonly SelfContradiction[]): Report[] {
  return contradictions.map(({ field, correction, ...report }) => ({
    ...report,
    fixes: () => changeText(sources, field.at, correction),
  }));
}
