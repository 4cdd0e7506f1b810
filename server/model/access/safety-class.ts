import type { SafetyClassName } from "../../../schemas/settings";
import { SHELL_TOOL } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import type { Tool } from "./access";
import { harmOf, hintOf, riskOf } from "./safety";
import { hintsOfTool, type ToolOnServer } from "./servers";

/** One word for what a tool does, as `access` shows it and a guard selects by it. */
export interface SafetyClass {
  readonly class: SafetyClassName;
  readonly source: "declared" | "hint" | "runtime" | "none";
  /** The declared intent. */
  readonly field?: DataNode;
}

export type ClassifiableTool = Pick<Tool, "safety" | "runtime"> & ToolOnServer;

const UNDECLARED: SafetyClass = { class: "undeclared", source: "none" };
const HINTED = { "read-only": "read", writes: "write", destructive: "destructive" } as const;

export function safetyClassOf(tool: ClassifiableTool): SafetyClass {
  const { safety, runtime } = tool;
  const intent = safety?.mutationIntent;
  if (intent) {
    const isExternalWrite = intent.value === "write" && harmOf(safety) !== undefined;
    return { class: isExternalWrite ? "external" : intent.value, source: "declared", field: intent };
  }
  if (runtime) {
    const level = runtime.family === "office" ? "external" : runtime.writes ? "write" : "read";
    return { class: runtime.name === SHELL_TOOL ? "destructive" : level, source: "runtime" };
  }
  const hint = hintOf(hintsOfTool(tool));
  return hint === "undeclared" ? UNDECLARED : { class: HINTED[hint], source: "hint" };
}

/** Its declaration, its server's hint or what Ravel makes it do speaks against running it without approval. */
export function isRisky(tool: ClassifiableTool): boolean {
  const { class: level, source } = safetyClassOf(tool);
  if (source === "hint" || source === "runtime") return level === "destructive" || level === "external";
  return tool.safety !== undefined && riskOf(tool.safety) !== undefined;
}
