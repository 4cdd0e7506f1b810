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
    "Three things are reported: `read` together with `irreversible`; a destructive tool or an external write whose approval mode is `none`; and a `safetyTier` that is lower than the `mutationIntent`. Defaults and a tool's own fields are merged first, the most specific winning. An external write is the intent `external`, or any intent but `read` with the scope `external`.",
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
