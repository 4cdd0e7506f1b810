import type { SafetyClassName } from "../../../schemas/settings";
import { isDefined } from "../../base/collections";
import type { ToolAccess } from "./access";
import type { GuardedTool } from "./guards";
import { safetyClassOf } from "./safety-class";
import { codeOfCall, handlerOfCall } from "./tool-code";

/** The tool with the class that its code proves. This follows its handler, and under `ask` its action. */
export function withProvenClass(tool: ToolAccess): ToolAccess & GuardedTool {
  return { ...tool, provenClass: provenClassOf(tool) };
}

/** A declaration settles the class, unless the code destroys. */
function provenClassOf(tool: ToolAccess): SafetyClassName | undefined {
  const code = [handlerOfCall(tool), codeOfCall(tool)].filter(isDefined);
  const effects = code.flatMap(({ facts }) => facts?.effects ?? []);
  const proven = effects.filter(({ evidence }) => evidence === "proof");
  if (proven.some(({ intent }) => intent === "destructive")) return "destructive";
  if (safetyClassOf(tool).class !== "undeclared") return undefined;
  if (proven.length > 0) return proven.some(({ scope }) => scope === "external") ? "external" : "write";
  return code.length > 0 && effects.length === 0 && code.every(({ unread }) => unread.length === 0)
    ? "read"
    : undefined;
}
