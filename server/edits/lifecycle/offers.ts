/** The policies that Attach to Agent starts from. */
import type { Offer } from "../../../schemas/protocol/lifecycle";
import type { ToolContract } from "../../../schemas/lock";
import { accessOf, inProcessTools, type Tool } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import { toolsOf } from "../../model/team/catalog";
import { currentContract, nameOrIdOf, type Provider } from "../../model/contracts/providers";
import { hintOf, riskOf } from "../../model/access/safety";
import { declaredSafety } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { bareName, callName } from "../../platform/ravel";
import type { Safety } from "../../readers/safety";

type Advice = Pick<Offer, "policy" | "reason">;

/** A provider's tools, as an agent would have them. Undefined until a sync has named a server's. */
export function toolsToAttach(provider: Provider, agent: Agent): Tool[] | undefined {
  if (provider.kind === "plugin") {
    const names = [...toolsOf(provider.plugin).byName.keys()];
    return names.flatMap((name) => inProcessTools(agent, name).filter(({ family }) => family === "plugin"));
  }
  const server = nameOrIdOf(provider);
  const definition = provider.project.definitionWithId(server);
  return currentContract(provider)?.tools.map((contract) => ({
    name: contract.name,
    call: callName(server, contract.name),
    family: "mcp",
    description: contract.description,
    safety: definition?.kind === "mcp_server" ? declaredSafety(definition, contract.name) : undefined,
    contract,
  }));
}

export function offerOf(agent: Agent, { name, call, family, description, safety, contract }: Tool): Offer {
  const hasAction = actionNamed(agent.team, bareName(call)).kind !== "none";
  const held = accessOf(agent).tools.find((tool) => tool.call === call)?.grant?.policy;
  const advice = family === "plugin" ? forPluginTool(safety, hasAction) : forServerTool(safety, contract);
  // A `deny` may be what Disable left, so only a grant that lets calls through is kept.
  const kept: Advice | undefined = held && held !== "deny" ? { policy: held, reason: "as granted now" } : undefined;
  return { tool: name, description, hasAction, ...(kept ?? advice) };
}

function forPluginTool(safety: Safety | undefined, hasAction: boolean): Advice {
  const gated = (reason: string): Advice =>
    hasAction ? { policy: "ask", reason } : { policy: "deny", reason: `${reason}; it has no action to approve` };
  if (safety?.enabled?.value === false) return { policy: "deny", reason: "declared disabled" };
  const objection = objectionTo(safety);
  if (objection) return gated(objection);
  const intent = safety?.mutationIntent?.value;
  if (intent === undefined) return gated("no declared safety");
  if (intent === "read") return { policy: "auto", reason: "declared read-only" };
  return { policy: hasAction ? "ask" : "auto", reason: "declared a write inside the team" };
}

/** A declaration outranks the server's own claim. */
function forServerTool(safety: Safety | undefined, contract: ToolContract | undefined): Advice {
  const objection = safety?.enabled?.value === false ? "declared disabled" : objectionTo(safety);
  if (objection) return { policy: "deny", reason: objection };
  const intent = safety?.mutationIntent?.value;
  if (intent === "read") return { policy: "auto", reason: "declared read-only" };
  if (intent) return { policy: "deny", reason: "declared a write" };
  const hint = hintOf(contract);
  if (hint === "undeclared") return { policy: "deny", reason: "the server does not say what it does" };
  return { policy: hint === "read-only" ? "auto" : "deny", reason: `${hint}, says the server` };
}

function objectionTo(safety: Safety | undefined): string | undefined {
  const risk = safety && riskOf(safety);
  if (risk) return `declared ${risk.phrase}`;
  return safety?.approvalMode?.value === "conditional" ? "declared to need approval on a condition" : undefined;
}
