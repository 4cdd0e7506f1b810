/** The policies that Attach to Agent starts from. */
import type { Offer } from "../../../schemas/protocol/lifecycle";
import type { ToolContract } from "../../../schemas/lock";
import { accessOf, type Tool } from "../../model/access/access";
import { providedTools } from "../../model/access/disabled";
import { guardsOn, strictestGuard } from "../../model/access/guards";
import { currentContract, nameOrIdOf, type Provider } from "../../model/contracts/providers";
import { hintOf, riskOf } from "../../model/access/safety";
import { declaredSafety } from "../../model/access/servers";
import { labelOfVerdict } from "../../model/access/verdict-words";
import { type CodeVerdict, verdictOf } from "../../model/access/verdicts";
import type { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { callName } from "../../platform/ravel";
import type { Safety } from "../../readers/safety";
import { hasAction, withinGuards } from "./guarded";

type Advice = Pick<Offer, "policy" | "reason">;

/** A provider's tools, as an agent would have them. Undefined until a sync has named a server's. */
export function toolsToAttach(provider: Provider, agent: Agent): Tool[] | undefined {
  if (provider.kind === "plugin") return providedTools({ provider, agent });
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

/** A tool keeps the policy that a grant gives it, unless every tool is denied: then there is nothing to attach yet. */
export function offersOf(agent: Agent, tools: readonly Tool[]): Offer[] {
  const held = new Map(accessOf(agent).tools.map((tool) => [tool.call, tool]));
  const isInUse = tools.some(({ call }) => (held.get(call)?.policy ?? "deny") !== "deny");
  return tools.map((tool) => {
    const { name, call, family, description, safety, contract } = tool;
    const canAsk = hasAction(agent, tool);
    const granted = isInUse ? held.get(call)?.grant?.policy : undefined;
    const advice =
      family === "plugin"
        ? forPluginTool(safety, canAsk, agent.plugin && verdictOf(agent.plugin, name))
        : forServerTool(safety, contract);
    const wanted: Advice = granted ? { policy: granted, reason: "as granted now" } : advice;
    return { tool: name, description, hasAction: canAsk, ...guarded(agent, tool, wanted) };
  });
}

function guarded(agent: Agent, tool: Tool, wanted: Advice): Advice & Pick<Offer, "limit"> {
  const guard = strictestGuard(guardsOn(agent), tool);
  if (!guard) return wanted;
  const atMost = guard.atMost.value;
  const reason = `a guard in ${FILES.settings} allows at most "${atMost}"${guard.reason ? `: ${guard.reason}` : ""}`;
  const policy = withinGuards(agent, tool, wanted.policy);
  return { policy, reason: policy === wanted.policy ? wanted.reason : reason, limit: { atMost, reason } };
}

function forPluginTool(safety: Safety | undefined, hasAction: boolean, judged: CodeVerdict | undefined): Advice {
  const gated = (reason: string): Advice =>
    hasAction ? { policy: "ask", reason } : { policy: "deny", reason: `${reason}; it has no action to approve` };
  if (safety?.enabled?.value === false) return { policy: "deny", reason: "declared disabled" };
  const objection = objectionTo(safety);
  if (objection) return gated(objection);
  const intent = safety?.mutationIntent?.value;
  if (intent === undefined) return gated("no declared safety");
  const declared = intent === "read" ? "declared read-only" : "declared a write inside the team";
  const unproven = judged && whyNotVerified(judged);
  if (unproven) return gated(`${declared}, but ${unproven}`);
  const reason = judged?.restsOn.length ? `${declared}, and ${labelOfVerdict(judged)}` : declared;
  return { policy: hasAction && intent !== "read" ? "ask" : "auto", reason };
}

function whyNotVerified({ verdict, contradictions: [contradiction], code }: CodeVerdict): string | undefined {
  if (contradiction) return `its ${contradiction.code.role} ${contradiction.effect.summary}`;
  if (verdict === "unverified") return "part of its code was not read";
  return code.some(({ facts }) => facts?.unsafeInputs.length) ? "it uses its input unsafely" : undefined;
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
