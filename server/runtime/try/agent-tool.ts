import type { ToolContract } from "../../../schemas/lock";
import type { Policy } from "../../../schemas/tools-json";
import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { codeOfCall } from "../../model/access/tool-code";
import { toolsOf } from "../../model/team/catalog";
import { pluginProvider } from "../../model/contracts/providers";
import { candidatesFor } from "../../model/calls/candidates";
import type { Agent } from "../../model/team/team";
import { bareName, callName } from "../../platform/ravel";
import { failureText, redactorFor } from "../plugin/load";
import { ProviderError } from "../run";
import { calleeOf } from "./call";
import type { CallContext } from "./context";
import { whyItMayWrite } from "./judge";
import { prepare, type Prepared } from "./load";
import { serverContract, type TriedTool } from "./tried-tool";

/** Finds a tool by its bare or full name. A provider is started only if the agent might be allowed the call. */
export async function findAgentTool(
  agent: Agent,
  name: string,
  context: CallContext,
  isProposed: boolean,
): Promise<TriedTool> {
  const found: TriedTool[] = [];
  for (const granted of candidatesFor(agent, name)) {
    const isOverruled = isProposed && granted.policy !== undefined && granted.policy !== "ask";
    const candidate: ToolAccess = isOverruled ? { ...granted, policy: "ask" } : granted;
    const { policy, call, safety } = candidate;
    if (policy === undefined) throw new Error("The agent's tools.json is not valid. Run `plugwright check`.");
    const listed: Listed | undefined = policy === "deny" ? { warnings: [] } : await listing(candidate, context);
    if (!listed) continue;
    const { contract, warnings, ownFaults, loaded } = listed;
    const tool = { ...candidate, name: contract?.name ?? candidate.name, contract };
    const reason = isOverruled
      ? `It is "${granted.policy}" now, but approval runs the action of a proposal that was made before.`
      : reasonFor(tool, policy);
    found.push({
      identity: { tool: tool.name, call, agent: agent.id, policy, reason },
      safety,
      contract,
      warnings,
      ownFaults,
      stop: loaded && "stop" in loaded ? loaded.stop : undefined,
      confirmation: whyItMayWrite(tool, () => codeOfCall(tool)?.facts?.effects),
      callee: calleeOf(tool, context, loaded),
    });
  }
  const allowed = found.filter(({ identity }) => identity.policy !== "deny");
  if (allowed.length > 1) {
    throw new Error(
      `${quote(name)} names several tools. Choose ${list(
        allowed.map(({ identity }) => quote(identity.call)),
        "or",
      )}.`,
    );
  }
  const [target = found[0]] = allowed;
  if (target) return target;
  const tools = accessOf(agent).tools;
  if (tools.some((tool) => tool.runtime && tool.name === name)) {
    throw new Error(`${quote(name)} is built into Ravel. Only plugin and MCP tools can be tried.`);
  }
  const names = [...tools.map((tool) => tool.name), ...(agent.plugin ? toolsOf(agent.plugin).byName.keys() : [])];
  throw new Error(`This agent has no tool named ${quote(name)}.${didYouMean(nearMiss(name, names))}`);
}

interface Listed extends Pick<TriedTool, "warnings" | "ownFaults"> {
  readonly contract?: ToolContract;
  readonly loaded?: Prepared;
}

/** Undefined when the provider turns out not to have the tool. */
async function listing({ server, agent, name, call }: ToolAccess, context: CallContext): Promise<Listed | undefined> {
  if (server) {
    const { contract: listed, warnings } = await serverContract(server.provider, context);
    const contract = listed?.tools.find((tool) => callName(server.name, tool.name) === call);
    return listed && !contract ? undefined : { contract, warnings };
  }
  const { plugin } = agent;
  if (!plugin) return undefined;
  const loaded = await prepare(plugin, agent, name, context).catch((error: unknown) => {
    if (!(error instanceof ProviderError)) throw error;
    throw new ProviderError(`${pluginProvider(plugin).id}: ${error.message}`, error.location);
  });
  if ("stop" in loaded) return { warnings: [], loaded };
  const { process, warnings, writtenContract } = loaded;
  const ownFaults = async (input: unknown): Promise<readonly string[]> => {
    const answer = await process.ask({ kind: "check", input }, context.options);
    if ("reply" in answer) return answer.reply.faults;
    throw new ProviderError(failureText(answer.failure, process, redactorFor(plugin, agent)), answer.failure.location);
  };
  const [contract] = writtenContract.tools;
  return contract && { contract, warnings, ownFaults, loaded };
}

function reasonFor({ reason, grant, isOffered, call }: ToolAccess, policy: Policy): string {
  if (reason === "invisible") return "Ravel's client does not see this tool.";
  if (grant) return `The grant ${quote(grant.name.value)} sets ${quote(policy)}.`;
  if (!isOffered) return `No grant is named ${quote(bareName(call))}, so the agent is not offered it.`;
  const source = reason === "default-policy" ? '"defaultPolicy"' : "Ravel's default";
  return `No grant matches it, and ${source} is ${quote(policy)}.`;
}
