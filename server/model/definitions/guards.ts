/** Holds a RevoEngine definition's tools against the guards above it. */
import type { Policy } from "../../../schemas/tools-json";
import { groupBy } from "../../base/collections";
import { isWithin } from "../../base/paths";
import { callName } from "../../platform/ravel";
import { type DefinitionDocument, fieldOf } from "../../readers/definition";
import type { Guard } from "../../readers/guards";
import { type GuardedTool, isWiderPolicy, strictestGuard } from "../access/guards";
import type { Project } from "../team/project";
import { ANY_TOOL, type DefinitionTool, toolsOfDefinition } from "./tools";

export interface GuardBreach {
  readonly guard: Guard;
  readonly tool: DefinitionTool;
}

/** One for each tool and each file of guards. An exception names the definition, since any Agent may be given it. */
export function breachesOf(project: Project, definition: DefinitionDocument): GuardBreach[] {
  const guards = project
    .guards()
    .filter(({ folder, except }) => isWithin(folder, definition.path) && !except.matches([definition.id?.value ?? ""]));
  if (guards.length === 0) return [];
  const { tools, unlisted } = toolsOfDefinition(project, definition);
  return [...groupBy(guards, ({ folder }) => folder).values()].flatMap((ofFile) =>
    [...tools, ...(unlisted ? [unlisted] : [])].flatMap((tool) => {
      // Of a tool that no sync has listed, the class is known only where the definition declares it.
      const applying = ofFile.filter((guard) => tool !== unlisted || !guard.class || tool.safety.mutationIntent);
      const guard = strictestGuard(applying, asGuarded(definition, tool));
      return guard && isWiderPolicy(policyOf(tool), guard.atMost.value) ? [{ guard, tool }] : [];
    }),
  );
}

/** Only the mode `always` is sure to ask. */
export function policyOf({ isEnabled, safety }: DefinitionTool): Policy {
  return !isEnabled ? "deny" : safety.approvalMode?.value === "always" ? "ask" : "auto";
}

export function asGuarded({ id }: DefinitionDocument, tool: DefinitionTool): GuardedTool {
  const { name, safety, contract } = tool;
  // Only a wildcard matches this name.
  if (name === ANY_TOOL) return { name: "\0", call: `${callName(id?.value ?? "", "")}\0`, safety };
  return {
    name,
    call: callName(id?.value ?? "", name),
    alias: fieldOf(tool, "alias")?.text()?.value,
    safety,
    contract,
  };
}
