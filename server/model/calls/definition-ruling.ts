import type { Policy } from "../../../schemas/tools-json";
import { quote } from "../../base/wording";
import type { DefinitionDocument } from "../../readers/definition";
import { declaredSafety } from "../access/servers";

/** What a definition's own settings make of a call to one of its tools, as one of Ravel's policies. */
export function definitionRuling(definition: DefinitionDocument, tool: string): { policy: Policy; reason: string } {
  const { enabled, approvalMode, condition } = declaredSafety(definition, tool);
  if (definition.state !== "active") return { policy: "deny", reason: `The definition is ${definition.state}.` };
  if (enabled?.value === false)
    return { policy: "deny", reason: 'The definition sets "enabled": false for this tool.' };
  if (!approvalMode)
    return { policy: "auto", reason: "The definition sets no approval mode. A RevoEngine instance may still ask." };
  const reason = `The definition's approval mode is ${quote(approvalMode.value)}.`;
  if (approvalMode.value !== "conditional") return { policy: approvalMode.value === "none" ? "auto" : "ask", reason };
  const unjudged = `Only RevoEngine can judge its condition${condition ? ` ${quote(condition.value)}` : ""}, so every call asks here.`;
  return { policy: "ask", reason: `${reason} ${unjudged}` };
}

/** The name on the server of the tool that has this alias. Any other name stays as it is. */
export function toolWithAlias({ operations }: DefinitionDocument, name: string): string {
  return operations.find(({ node }) => node.get("alias").value === name)?.name ?? name;
}
