/** Changes to the policy that Ravel applies when an agent calls a tool. */
import type { Policy } from "../../../schemas/tools-json";
import { firstBy } from "../../base/collections";
import { type Location, startOf } from "../../base/location";
import { child } from "../../base/paths";
import { accessOf, type Ruling, type ToolAccess } from "../../model/access/access";
import { POLICY_ORDER } from "../../model/access/guards";
import type { Server } from "../../model/access/servers";
import { ANY_TOOL } from "../../model/definitions/tools";
import { toolsOf } from "../../model/team/catalog";
import { toolsInLock } from "../../model/team/locked-tools";
import type { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { callName, ORG_WRITE_FLAG } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { type AccessChange, both, type Difference, directionOf, transition, type Versions } from "./change";
import { hazardOf, lockedProfile } from "./tool";

/** The policy for one row of the access report. */
type RowPolicy = Pick<Ruling, "policy" | "grant" | "reason" | "decidedBy">;

/** A row of the access report as both revisions have it. A side that gives the agent no such tool is undefined. */
export interface ToolPair {
  readonly name: string;
  readonly server: string | undefined;
  readonly rulings: Versions<RowPolicy | undefined>;
  /** Undefined also where the policy is known but no sync or reading has listed the tool. */
  readonly tools: Versions<ToolAccess | undefined>;
}

export function toolPairs(agents: Versions<Agent | undefined>): ToolPair[] {
  const listed = both(agents, (agent) => firstBy(agent ? accessOf(agent).tools : [], ({ call }) => call));
  const pairs: ToolPair[] = [];
  for (const [call, tool] of new Map([...listed.before, ...listed.after])) {
    const tools = both(listed, (each) => each.get(call));
    const rulings = {
      before: tools.before ?? unlistedRuling(agents.before, tool, false),
      after: tools.after ?? unlistedRuling(agents.after, tool, true),
    };
    pairs.push({ name: tool.name, server: tool.server?.name, rulings, tools });
  }
  return [...pairs, ...undecidedGrants(agents, pairs), ...unlistedTools(agents)];
}

/**
 * The policy for a tool that only the other revision lists, if this one may have it unlisted. Ravel never reads the
 * lock, so to take a tool off its list closes nothing.
 */
function unlistedRuling(agent: Agent | undefined, tool: ToolAccess, isLater: boolean): RowPolicy | undefined {
  if (!agent) return undefined;
  if (tool.family === "plugin") return grantRuling(undecidedOf(agent).get(tool.name));
  const server = tool.server && serverNamed(agent, tool.server.name);
  const mayHaveIt =
    server && (isLater && tool.contract ? !server.source : !server.isSynced && !(server.contract && tool.contract));
  return mayHaveIt ? accessOf(agent).rulingFor(tool.call) : undefined;
}

/** The grants that name no listed tool and still count: those for tools that are not listed yet, and Ravel's flag. */
function undecidedOf(agent: Agent | undefined): Map<string, Grant> {
  const grants = (agent ? accessOf(agent).grants : []).filter(
    ({ grant, outcome }) => outcome.kind === "undecided" || grant.name.value === ORG_WRITE_FLAG,
  );
  return firstBy(
    grants.map(({ grant }) => grant),
    ({ name }) => name.value,
  );
}

function undecidedGrants(agents: Versions<Agent | undefined>, pairs: readonly ToolPair[]): ToolPair[] {
  const undecided = both(agents, undecidedOf);
  if (undecided.before.size + undecided.after.size === 0) return [];
  const compared = new Set(pairs.flatMap(({ rulings }) => [rulings.before?.grant, rulings.after?.grant]));
  const names = [...undecided.before, ...undecided.after].filter(([, grant]) => !compared.has(grant));
  return [...new Map(names).keys()].map((name) => {
    const rulingOn = (side: keyof Versions<Agent>): RowPolicy | undefined =>
      grantRuling(undecided[side].get(name)) ?? (name === ORG_WRITE_FLAG ? undefined : ungranted(agents[side], name));
    const rulings = { before: rulingOn("before"), after: rulingOn("after") };
    return { name, server: undefined, rulings, tools: { before: undefined, after: undefined } };
  });
}

/** A server's tool falls to the default without a grant. A plugin's is not offered, which is the safer guess. */
function ungranted(agent: Agent | undefined, name: string): RowPolicy | undefined {
  const server = agent && accessOf(agent).servers.find(({ isSynced }) => !isSynced);
  if (!server || (agent.plugin && !toolsOf(agent.plugin).isComplete)) return undefined;
  return accessOf(agent).rulingFor(callName(server.name, name));
}

function grantRuling(grant: Grant | undefined): RowPolicy | undefined {
  return grant && { policy: grant.policy, grant, reason: "grant", decidedBy: grant.name };
}

/** One row for all that a server may offer beyond what its last sync listed. */
function unlistedTools(agents: Versions<Agent | undefined>): ToolPair[] {
  const servers = [agents.before, agents.after].flatMap((agent) => (agent ? accessOf(agent).servers : []));
  return [...new Set(servers.filter(({ isSynced }) => !isSynced).map(({ name }) => name))].map((server) => ({
    name: ANY_TOOL,
    server,
    rulings: both(agents, (agent) => (agent && serverNamed(agent, server) ? accessOf(agent).defaultRuling : undefined)),
    tools: { before: undefined, after: undefined },
  }));
}

export function serverNamed(agent: Agent | undefined, name: string | undefined): Server | undefined {
  return agent && accessOf(agent).servers.find((server) => server.name === name);
}

export function isCallable(ruling: RowPolicy | undefined): boolean {
  return ruling !== undefined && ruling.policy !== "deny";
}

const OUTCOMES: Readonly<Record<Policy, string>> = {
  auto: "Now runs without approval",
  ask: "Can now be called, with approval",
  deny: "Can no longer be called",
};

export function policyChange(
  agents: Versions<Agent | undefined>,
  pair: ToolPair,
): Omit<AccessChange, "agent"> | undefined {
  const { name, server, rulings, tools } = pair;
  const { before, after } = both(rulings, (ruling) => ruling?.policy ?? "deny");
  if (before === after) return undefined;
  const direction = directionOf(POLICY_ORDER.indexOf(before), POLICY_ORDER.indexOf(after));
  const outcome = before === "auto" && after === "ask" ? "Now needs approval" : OUTCOMES[after];
  const values = both(rulings, (ruling) => ruling?.policy ?? "not available");
  const { because = "", ...place } = causeOf(agents, pair);
  const tool = tools.after ?? tools.before;
  const message = `${outcome} ${transition(values.before, values.after)}${because && `, ${because}`}.`;
  return { direction, message, ...place, tool: name, server, hazard: tool && hazardOf(tool) };
}

type Cause = Pick<Difference, "at" | "isInBase"> & { readonly because?: string };

function causeOf({ before, after }: Versions<Agent | undefined>, pair: ToolPair): Cause {
  const { rulings, tools, server } = pair;
  if (!after) return { at: startOfAgent(before), isInBase: true };
  const [oldServer, newServer] = [serverNamed(before, server), serverNamed(after, server)];
  const hasGrant = (agent: Agent | undefined, grant: Grant | undefined): boolean =>
    agent?.config?.grants.some(({ name, policy }) => name.value === grant?.name.value && policy === grant.policy) ??
    false;
  const inConfig = (key: string): Cause =>
    after.config ? { at: after.config.root.get(key).anchor } : { at: startOfAgent(after) };

  if (!rulings.after) {
    if (oldServer && !newServer) return inConfig("mcpServers");
    const locked = newServer && toolsInLock(newServer.provider);
    if (locked?.exists) return { at: locked.keyAt, because: "since the accepted contract no longer has it" };
    if (rulings.before?.reason === "default-builtin") return inConfig("builtins");
    if (!hasGrant(after, rulings.before?.grant)) return { ...inConfig("tools"), because: "since its grant is gone" };
    const because = "since the agent's plugin no longer has it";
    return after.plugin
      ? { at: after.plugin.facts.anchor, because }
      : { at: startOfAgent(before, FILES.plugin), isInBase: true, because };
  }

  const { grant, reason, decidedBy } = rulings.after;
  const tool = tools.after;
  const isListingCause = !rulings.before || [reason, rulings.before.reason].includes("invisible");
  if (isListingCause && oldServer && newServer && tool?.contract && (!grant || hasGrant(before, grant)))
    return {
      at: lockedProfile(newServer.provider, tool.contract, undefined).at(),
      because: "through the accepted contract",
    };
  if (!rulings.before && tool?.facts && hasGrant(before, grant))
    return { at: tool.facts.name.at, because: "since the agent's plugin now has it" };
  if (grant) {
    const isReordered = hasGrant(before, grant) && hasGrant(after, rulings.before?.grant);
    return { at: grant.name.at, because: isReordered ? "through the order of the grants" : undefined };
  }
  if (reason === "default-builtin") return { ...inConfig("builtins"), because: "as a default built-in" };
  const because = reason === "default-policy" ? "through defaultPolicy" : "through Ravel's default";
  if (newServer && !oldServer) return { at: newServer.provider.config.node.keyAt, because };
  return { at: decidedBy?.at ?? inConfig("defaultPolicy").at, because };
}

/** The start of an agent's `agent.md`, or of the plugin that it uses. */
export function startOfAgent(agent: Agent | undefined, file: string = FILES.agent): Location {
  if (file === FILES.plugin && agent?.plugin) return startOf(agent.plugin.path);
  const names = agent?.layout.files ?? [];
  return startOf(
    child(agent?.folder ?? "", [file, FILES.tools, FILES.plugin].find((name) => names.includes(name)) ?? file),
  );
}
