/** The flag that marks a `plugin.ts` or a definition as disabled. A `tools.json` has no place for one. */
import { activityOf } from "../../model/contracts/provider-status";
import type { Provider } from "../../model/contracts/providers";
import { combined, type Step } from "../change";
import { addDeclaration } from "../declaration";
import { mergeJson, removeJson } from "../text/data";
import { codeAt, textOf } from "../text/editable";
import { removeValue } from "../text/lists";
import { merge } from "../text/objects";

export function setFlag(provider: Provider): Step {
  if (provider.kind === "server") return [];
  if (provider.kind === "definition") {
    const { project, definition } = provider;
    return definition.isBroken ? undefined : mergeJson(project.sources, definition.root, { active: false });
  }
  const { plugin } = provider;
  const object = plugin.facts.isBroken ? undefined : codeAt(plugin, plugin.facts.literal);
  return combined([addDeclaration(plugin), object && merge(object, { safety: { enabled: false } }, ["tools"])]);
}

export function clearFlag(provider: Provider): Step {
  if (provider.kind === "plugin" && provider.plugin.facts.isBroken) return undefined;
  if (provider.kind === "server" || activityOf(provider) !== "disabled") return [];
  if (provider.kind === "definition")
    return removeJson(provider.project.sources, provider.definition.root.get("active"));
  const { plugin } = provider;
  const flag = codeAt(plugin, plugin.facts.safety.enabled?.at);
  const block = flag?.node.parent?.parent;
  const isAlone = flag && block?.children.length === 1 && block.parent?.key?.value === "safety";
  const object = codeAt(plugin, plugin.facts.literal);
  if (flag && textOf(flag, flag.node) === "false" && flag.node.parent?.key?.value === "enabled")
    return removeValue(isAlone ? { ...flag, node: block } : flag);
  return object && merge(object, { safety: { enabled: true } }, ["tools"]);
}
