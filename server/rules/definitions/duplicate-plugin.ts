import { groupBy, uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { dependencyGraph } from "../../model/definitions/dependencies";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const duplicatePlugin: Rule = {
  code: "duplicate-plugin",
  severity: "error",
  summary: "Two plugins that are not deleted share an id.",
  explanation:
    "A definition's `id` must be unique in its project, and the `name` of a `plugin.ts` in its team, or a dependency cannot tell them apart. A disabled definition keeps its id; a deleted one frees it.",
  example: {
    bad: { "tone.plugin.json": skillFile("tone"), "formal.plugin.json": skillFile("tone") },
    good: { "formal.plugin.json": skillFile("formal") },
  },
  *project(project) {
    // A plugin.ts that exports another one is the same plugin.
    const live = dependencyGraph(project).nodes.filter(({ state }) => state !== "deleted");
    for (const namesakes of groupBy(live, ({ id, plugin }) => `${plugin?.team.folder}\n${id.value}`).values()) {
      const [first, second, ...more] = namesakes.length > 1 ? uniqueBy(namesakes, ({ id }) => locationKey(id.at)) : [];
      if (!first || !second) continue;
      for (const node of [first, second, ...more]) {
        const { at } = (node === first ? second : first).id;
        yield {
          at: node.id.at,
          message: `${quote(node.id.value)} is also the ${node.plugin ? "name" : "id"} of the plugin in ${quote(relative(project.root, at.path))}. Rename one.`,
          related: [{ at, message: "The other plugin." }],
        };
      }
    }
  },
};
