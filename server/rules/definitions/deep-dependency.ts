import { quote } from "../../base/wording";
import {
  type Dependency,
  dependencyGraph,
  isDangling,
  liveEdges,
  type PluginNode,
} from "../../model/definitions/dependencies";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

const LONGEST_CHAIN = 3;
const MOST_NAMES = 8;

const link = (from: string, to?: string): Record<string, string> => ({
  [`${from}.plugin.json`]: skillFile(from, to ? [to] : []),
});

export const deepDependency: Rule = {
  code: "deep-dependency",
  severity: "warning",
  summary: "A chain of dependencies is more than three steps long.",
  explanation:
    "RevoEngine advises short chains: one disabled or deleted plugin anywhere in a chain makes the plugin at its start unusable. A chain is reported once, at its start.",
  example: {
    bad: { ...link("a", "b"), ...link("b", "c"), ...link("c", "d"), ...link("d", "e"), ...link("e") },
    good: link("d"),
  },
  *project(project) {
    const graph = dependencyGraph(project);
    const chains = new Map<PluginNode | undefined, Chain>();
    const dependedOn = new Set<PluginNode | undefined>();
    for (const from of graph.components.flat()) {
      for (const edge of liveEdges(from).filter((each) => !graph.isOnCycle(each) && !isDangling(each))) {
        dependedOn.add(edge.to);
        const rest = chains.get(edge.to);
        const length = 1 + (rest?.length ?? 0);
        if (length > (chains.get(from)?.length ?? 0)) chains.set(from, { edge, rest, length });
      }
    }
    for (const [head, chain] of chains) {
      if (chain.length <= LONGEST_CHAIN || dependedOn.has(head)) continue;
      const path = [quote(chain.edge.from.id.value), ...namesIn(chain, MOST_NAMES)].join(" → ");
      yield {
        at: chain.edge.id.at,
        message: `This chain is ${chain.length} dependencies deep: ${path}. If any of them is disabled, the first cannot be used. Shorten the chain to ${LONGEST_CHAIN} by merging plugins, or by moving a dependency from a later plugin to the first.`,
      };
    }
  },
};

/** The longest chain from a plugin. */
interface Chain {
  readonly edge: Dependency;
  readonly rest: Chain | undefined;
  readonly length: number;
}

function namesIn(chain: Chain | undefined, most: number): string[] {
  if (!chain) return [];
  return most === 0 ? ["…"] : [quote(chain.edge.id.value), ...namesIn(chain.rest, most - 1)];
}
