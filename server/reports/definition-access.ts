/** What attaching a RevoEngine definition lets an agent do: its own tools, and those that its dependencies bring. */
import type { Located } from "../base/location";
import { LIMITS } from "../base/limits";
import { memoByObject } from "../base/memo";
import { isRisky } from "../model/access/safety-class";
import { pendingOf } from "../model/contracts/provider-status";
import { definitionProvider } from "../model/contracts/providers";
import { dependencyGraph, liveEdges, type PluginNode } from "../model/definitions/dependencies";
import { type DefinitionTool, type DefinitionTools, toolsOfDefinition } from "../model/definitions/tools";
import type { Project } from "../model/team/project";
import type { DefinitionDocument } from "../readers/definition";

export interface DefinitionAccess extends DefinitionTools {
  readonly definition: DefinitionDocument;
  /** Its server's tools have changed since the contract that `tools` shows. */
  readonly isDrifted: boolean;
  /** Nearest first. */
  readonly brings: readonly BroughtPlugin[];
  /** It has further indirect dependencies than `brings` lists. */
  readonly bringsMore: boolean;
}

export interface BroughtPlugin extends DefinitionTools {
  /** Located in the list of dependencies that names it. */
  readonly id: Located<string>;
  /** The skill whose dependency it is, unless it is a direct one. */
  readonly through: string | undefined;
  /** Undefined when the id names nothing in the project. */
  readonly node: PluginNode | undefined;
}

export function definitionAccess(project: Project, definition: DefinitionDocument): DefinitionAccess {
  const start = nodesOf(project).get(definition);
  const brought = new Map<string, BroughtPlugin>();
  const queue = start ? [start] : [];
  const most = (start?.edges.length ?? 0) + LIMITS.indirectDependencies;
  for (const from of queue) {
    for (const { id, to } of liveEdges(from)) {
      if (to === start || brought.has(id.value)) continue;
      const tools = to?.definition ? toolsOfDefinition(project, to.definition) : { tools: [] };
      brought.set(id.value, { id, through: from === start ? undefined : from.id.value, node: to, ...tools });
      if (to?.state === "active") queue.push(to);
    }
    if (brought.size > most) break;
  }
  return {
    definition,
    ...toolsOfDefinition(project, definition),
    isDrifted: pendingOf(definitionProvider(project, definition)) !== undefined,
    brings: [...brought.values()].slice(0, most),
    bringsMore: brought.size > most,
  };
}

/** It needs no approval, though its declaration or its server's hint speaks against that. */
export function isUngated(tool: DefinitionTool): boolean {
  return tool.isEnabled && tool.safety.approvalMode?.value === "none" && isRisky(tool);
}

const nodesOf = memoByObject(
  (project: Project) => new Map(dependencyGraph(project).nodes.map((node) => [node.definition, node])),
);
