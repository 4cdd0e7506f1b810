import type { Policy } from "../../../schemas/tools-json";
import { flatMap, groupBy } from "../../base/collections";
import { type Location, startOf } from "../../base/location";
import { child } from "../../base/paths";
import { printable, quote } from "../../base/wording";
import { obeyGuard, obeyGuardInGrant } from "../../edits/fixes/guards";
import { denyByDefault } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { guardsOn, isWiderPolicy, strictestGuard } from "../../model/access/guards";
import type { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { callName } from "../../platform/ravel";
import type { Guard } from "../../readers/guards";
import { grantsFile, jsonFile } from "../support/examples";
import { namesOf, policyLocation } from "../support/notes";
import type { Report, Reports, Rule } from "../support/rule";

export const guardViolation: Rule = {
  code: "guard-violation",
  severity: "error",
  summary: "An agent has a wider policy for a tool than a guard in `plugwright.json` allows.",
  explanation:
    "A [guard](settings.md#guards) is a standing limit that the project sets itself. It is compared with the policy that Ravel really applies, so a default or the order of the grants can break it too. Narrow the policy, or add the agent to the guard's `except`.",
  example: {
    bad: {
      "plugwright.json": jsonFile({ guards: [{ tools: ["Write"], atMost: "deny", reason: "Agents only read." }] }),
      "tools.json": grantsFile(["Write", "auto"]),
    },
    good: { "tools.json": grantsFile(["Write", "deny"]) },
  },
  agent(agent) {
    const guards = guardsOn(agent);
    if (guards.length === 0 || agent.config?.isBroken) return [];
    return [...knownTools(agent, guards), ...unsyncedTools(agent, guards)];
  },
};

/** The tools that one grant or default lets past one guard get one finding. */
function* knownTools(agent: Agent, guards: readonly Guard[]): Reports {
  const violations = flatMap(accessOf(agent).tools, (tool) => {
    const guard = strictestGuard(guards, tool);
    const isCertain = tool.grant?.isValid ?? agent.config?.isComplete ?? true;
    return guard && isCertain && exceeds(tool.policy, guard) ? [{ tool, guard }] : [];
  });
  for (const ofGuard of groupBy(violations, ({ guard }) => guard).values()) {
    for (const group of groupBy(ofGuard, ({ tool }) => tool.grant ?? tool.reason).values()) {
      const [{ tool, guard }] = group;
      const tools = group.map((each) => each.tool);
      const at = policyLocation(tool) ?? startOf(agent.config?.path ?? child(agent.folder, FILES.agent));
      const cause = tool.grant ? "" : tool.reason === "default-builtin" ? " as a default built-in" : " by default";
      yield { ...report(at, guard, namesOf(tools), tool.policy, cause), fixes: () => obeyGuard(tools, guard) };
    }
  }
}

/** Before a sync, a grant is judged by its name, and the default by a guard that covers all of a server's tools. */
function* unsyncedTools(agent: Agent, guards: readonly Guard[]): Reports {
  const { grants, servers, defaultRuling } = accessOf(agent);
  const unsynced = servers.filter(({ isSynced }) => !isSynced);
  const byName = guards.filter((guard) => !guard.class);
  for (const { grant, outcome } of grants) {
    const name = grant.name.value;
    const call = unsynced[0] && !unsynced[1] ? callName(unsynced[0].name, name) : name;
    const guard = outcome.kind === "undecided" ? strictestGuard(byName, { name, call }) : undefined;
    if (guard && exceeds(grant.policy, guard))
      yield {
        ...report(grant.name.at, guard, quote(name), grant.policy, ""),
        fixes: () => obeyGuardInGrant(agent, grant),
      };
  }
  if (!agent.config?.isComplete) return;
  for (const { name, provider } of unsynced) {
    // Only a wildcard matches this name.
    const guard = strictestGuard(byName, { name: "\0", call: `${callName(name, "")}\0` });
    if (!guard || !exceeds(defaultRuling.policy, guard)) continue;
    const at = defaultRuling.decidedBy?.at ?? provider.config.node.keyAt;
    yield {
      ...report(at, guard, `the tools of the server ${quote(name)}`, defaultRuling.policy, " by default"),
      fixes: () => denyByDefault(agent),
    };
  }
}

function exceeds(policy: Policy | undefined, { atMost }: Guard): boolean {
  return policy !== undefined && isWiderPolicy(policy, atMost.value);
}

function report(at: Location, guard: Guard, tools: string, policy: Policy | undefined, cause: string): Report {
  const given = guard.reason?.trim().replace(/\s+/g, " ");
  const reason = given ? ` Its reason: ${printable(given)}${/[.!?]$/.test(given) ? "" : "."}` : "";
  const limit = guard.atMost.value;
  const allowed = limit === "ask" ? '"deny", or "ask" if there is an action of the same name' : `"${limit}"`;
  return {
    at,
    message: `This agent has "${policy}" for ${tools}${cause}, but a guard in ${FILES.settings} allows at most "${limit}".${reason} Change the policy to ${allowed}. To make an exception, add the agent to the guard's "except".`,
    related: [{ at: guard.atMost.at, message: "The guard is here." }],
  };
}
