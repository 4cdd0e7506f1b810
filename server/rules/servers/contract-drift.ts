import type { Contract, ToolContract } from "../../../schemas/lock";
import type { PendingContract } from "../../../schemas/runs";
import { groupBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { count, quote } from "../../base/wording";
import { accessOf } from "../../model/access/access";
import { tallyOf } from "../../model/contracts/contract-diff";
import { pendingOf } from "../../model/contracts/provider-status";
import {
  lockEntryOf,
  nameOfProvider,
  type Provider,
  type ServerProvider,
  serverProviders,
} from "../../model/contracts/providers";
import { hintOf } from "../../model/access/safety";
import { declaredSafety, serverOf } from "../../model/access/servers";
import type { Team } from "../../model/team/team";
import { callName } from "../../platform/ravel";
import { namesOf } from "../support/notes";
import type { Report, Rule } from "../support/rule";
import { EXAMPLE_CONTRACT, EXAMPLE_SERVER, forProviders, lockWith, stateAfter } from "../support/synced";

const GROWN: Contract = { tools: [...EXAMPLE_CONTRACT.tools, { name: "merge_contacts" }] };

export const contractDrift: Rule = {
  code: "contract-drift",
  severity: "warning",
  summary: "A sync found that a server's tools differ from the lock, and the changes await review.",
  explanation:
    "Agents get whatever the server offers now, so the changes are already live. This is an error when a new or changed tool is not read-only and the agent would run it `auto`. Grant such a tool `deny` if the agent should not have it, then accept the changes in Sync Status or with `plugwright sync --accept`.",
  example: {
    bad: { ...EXAMPLE_SERVER, ...lockWith(EXAMPLE_CONTRACT), ...stateAfter({ found: GROWN }) },
    good: lockWith(GROWN),
  },
  ...forProviders((provider) => {
    const pending = pendingOf(provider);
    return pending ? [report(provider, pending)] : [];
  }),
};

function report(provider: Provider, pending: PendingContract): Report {
  const { value: name = provider.id, at } = nameOfProvider(provider);
  const { changes } = pending;
  const summary = `${quote(name)} has ${count(changes.length, "change")} to review (${tallyOf(changes)}).`;
  const [tool, ...others] = provider.kind === "server" ? ungatedTools(provider, pending) : [];
  if (provider.kind !== "server" || !tool) {
    return {
      at,
      message: `${summary} ${changes[0]?.message} Review, then accept in Sync Status or with \`plugwright sync --accept\`.`,
    };
  }
  const isNew = !lockEntryOf(provider)?.contract.tools.some((accepted) => accepted.name === tool.name);
  const subject = `The ${isNew ? "new" : "changed"}${hintOf(tool) === "destructive" ? " destructive" : ""} tool ${quote(tool.name)}`;
  const agents = exposures(provider.agent.team).get(callName(name, tool.name))?.length ?? 1;
  const more = others.length > 0 ? ` So would ${namesOf(others)} for this agent.` : "";
  const message = `${subject} would run without approval for ${count(agents, "agent")}.${more} ${summary} To block the tool, grant it "deny". To allow it, accept the changes in Sync Status or with \`plugwright sync --accept\`.`;
  return { at, severity: "error", message };
}

/** The new or changed tools that are not read-only and that this agent would run `auto`, destructive ones first. */
function ungatedTools({ agent, config }: ServerProvider, { contract, changes }: PendingContract): ToolContract[] {
  const { definition } = serverOf(agent, config);
  const changed = new Set(changes.map(({ tool }) => tool));
  for (const name of contract.invisible ?? []) changed.delete(name);
  const isReadOnly = (tool: ToolContract): boolean =>
    hintOf(tool) === "undeclared"
      ? definition !== undefined && declaredSafety(definition, tool.name).mutationIntent?.value === "read"
      : hintOf(tool) === "read-only";
  return contract.tools
    .filter((tool) => changed.has(tool.name) && !isReadOnly(tool))
    .filter(({ name }) => accessOf(agent).rulingFor(callName(config.name, name)).policy === "auto")
    .sort((a, b) => Number(hintOf(b) === "destructive") - Number(hintOf(a) === "destructive"));
}

/** For each such tool in a team, one item for each agent that would run it. */
const exposures = memoByObject((team: Team) => {
  const calls = team.agents.flatMap(serverProviders).flatMap((provider) => {
    const pending = pendingOf(provider);
    return (pending ? ungatedTools(provider, pending) : []).map(({ name }) => callName(provider.config.name, name));
  });
  return groupBy(calls, (call) => call);
});
