import { didYouMean, nearMiss, quote } from "../../base/wording";
import { changeText, removeDependency } from "../../edits/fixes/values";
import { dependencyGraph, isDangling, liveEdges } from "../../model/definitions/dependencies";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

/** A search for a near miss looks at every id, so only this many findings get one. */
const MOST_SUGGESTIONS = 100;

export const unknownDependency: Rule = {
  code: "unknown-dependency",
  severity: "error",
  summary: "A dependency names nothing.",
  explanation:
    "A workflow with a missing dependency is unavailable. A dependency is the `id` of a definition in the project, the `name` of a `plugin.ts` in the same team, or the UUID of a plugin in the remote registry.",
  example: {
    bad: { "triage.plugin.json": skillFile("triage", ["tones"]), "tone.plugin.json": skillFile("tone") },
    good: { "triage.plugin.json": skillFile("triage", ["tone"]) },
  },
  project(project) {
    const { nodes, isComplete } = dependencyGraph(project);
    const ids = nodes.map((node) => node.id.value);
    const known = new Set(ids);
    return (isComplete ? nodes.flatMap(liveEdges).filter(isDangling) : []).map(({ from, id }, index) => {
      const meant = index < MOST_SUGGESTIONS ? nearMiss(id.value, ids) : undefined;
      const advice = known.has(id.value)
        ? " Another team's plugin.ts has that name, and such names hold only within a team."
        : didYouMean(meant) || " For a plugin in the remote registry, give its UUID.";
      return {
        at: id.at,
        message: `No plugin here has the id ${quote(id.value)}.${advice}`,
        fixes: () => [...changeText(project.sources, id.at, meant), ...removeDependency(project, { from, id })],
      };
    });
  },
};
