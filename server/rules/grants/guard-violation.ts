import type { Policy } from "../../../schemas/tools-json";
import { flatMap, groupBy } from "../../base/collections";
import { type Location, startOf } from "../../base/location";
import { child, isWithin, parentOf, relative } from "../../base/paths";
import { printable, quote } from "../../base/wording";
import { obeyGuard, obeyGuardInDefinition, obeyGuardInGrant } from "../../edits/fixes/guards";
import { denyByDefault } from "../../edits/fixes/policies";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { guardsOn, isWiderPolicy, strictestGuard } from "../../model/access/guards";
import { withProvenClass } from "../../model/access/proven-class";
import { breachesOf } from "../../model/definitions/guards";
import { ANY_TOOL } from "../../model/definitions/tools";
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
  summary: "An agent or a definition has a wider policy for a tool than a guard in `plugwright.json` allows.",
  explanation:
    "A [guard](settings.md#guards) is a standing limit that the project sets itself. It is compared with the policy that Ravel really applies, so a default or the order of the grants can break it too. Narrow the policy, or add the agent to the guard's `except`. A definition's tool must be disabled under `deny`, and have the approval mode `always` under `ask`. No settings below the guard's file can switch this rule off.",
  example: {
    bad: {
      "plugwright.json": jsonFile({ guards: [{ tools: ["Write"], atMost: "deny", reason: "Agents only read." }] }),
      "tools.json": grantsFile(["Write", "auto"]),
    },
    good: { "tools.json": grantsFile(["Write", "deny"]) },
  },
  agent: (agent) =>
    guardsByFile(agent).flatMap((guards) => [
      ...knownTools(agent, accessOf(agent).tools, guards),
      ...unsyncedTools(agent, guards),
    ]),
  inCode: {
    *agent(agent) {
      for (const guards of guardsByFile(agent).filter((some) => some.some((guard) => guard.class))) {
        const unreported = accessOf(agent).tools.filter((tool) => !brokenGuard(guards, tool));
        yield* knownTools(agent, unreported.map(withProvenClass), guards, ", whose code shows the guarded class");
      }
    },
  },
  *definition(definition, project) {
    for (const { guard, tool } of breachesOf(project, definition)) {
      const name = tool.name === ANY_TOOL ? "any tool that no sync has listed" : quote(tool.name);
      const isDenied = guard.atMost.value === "deny";
      const advice = isDenied ? 'Set "enabled" to false for it.' : 'Set its approval mode to "always".';
      yield {
        ...breach(
          tool.at,
          guard,
          `An Agent with this plugin may call ${name}${isDenied ? "" : " without approval"}`,
          advice,
          "definition's id",
        ),
        fixes: () => obeyGuardInDefinition(project, definition, tool, guard),
      };
    }
  },
  *project(project) {
    const [first] = [
      ...project.teams.map(({ root }) => startOfAgent(root)),
      ...project.layout.definitions.map(startOf),
    ];
    for (const { path, isBroken } of project.settingsAround()) {
      const isReported =
        isWithin(project.root, path) || project.neighbours().some(({ root }) => root === parentOf(path));
      if (!first || !isBroken || isReported) continue;
      const message = `The guards in ${relative(project.root, path)} apply here, but cannot be checked, because that file has a fault. Correct it.`;
      yield { at: first, message, settingsFolder: parentOf(path) };
    }
  },
};

/** Else a stricter guard in a nearer file, which can switch this rule off, would hide the outer one. */
function guardsByFile(agent: Agent): (readonly Guard[])[] {
  const guards = guardsOn(agent);
  return guards.length === 0 || agent.config?.isBroken ? [] : [...groupBy(guards, ({ folder }) => folder).values()];
}

function brokenGuard(guards: readonly Guard[], tool: ToolAccess): Guard | undefined {
  const guard = strictestGuard(guards, tool);
  return guard && exceeds(tool.policy, guard) ? guard : undefined;
}

function startOfAgent({ config, folder }: Agent): Location {
  return startOf(config?.path ?? child(folder, FILES.agent));
}

/** The tools that one grant or default lets past one guard get one finding. */
function* knownTools(agent: Agent, known: readonly ToolAccess[], guards: readonly Guard[], why = ""): Reports {
  const violations = flatMap(known, (tool) => {
    const guard = brokenGuard(guards, tool);
    const isCertain = tool.grant?.isValid ?? agent.config?.isComplete ?? true;
    return guard && isCertain ? [{ tool, guard }] : [];
  });
  for (const ofGuard of groupBy(violations, ({ guard }) => guard).values()) {
    for (const group of groupBy(ofGuard, ({ tool }) => tool.grant ?? tool.reason).values()) {
      const [{ tool, guard }] = group;
      const tools = group.map((each) => each.tool);
      const at = policyLocation(tool) ?? startOfAgent(agent);
      const cause = tool.grant ? "" : tool.reason === "default-builtin" ? " as a default built-in" : " by default";
      yield { ...report(at, guard, namesOf(tools), tool.policy, cause + why), fixes: () => obeyGuard(tools, guard) };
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
  const limit = guard.atMost.value;
  const allowed = limit === "ask" ? '"deny", or "ask" if there is an action of the same name' : `"${limit}"`;
  return breach(
    at,
    guard,
    `This agent has "${policy}" for ${tools}${cause}`,
    `Change the policy to ${allowed}.`,
    "agent",
  );
}

function breach(at: Location, guard: Guard, fact: string, advice: string, exception: string): Report {
  const given = guard.reason?.trim().replace(/\s+/g, " ");
  const reason = given ? ` Its reason: ${printable(given)}${/[.!?]$/.test(given) ? "" : "."}` : "";
  return {
    at,
    message: `${fact}, but a guard in ${FILES.settings} allows at most "${guard.atMost.value}".${reason} ${advice} To make an exception, add the ${exception} to the guard's "except".`,
    settingsFolder: guard.folder,
    related: [{ at: guard.atMost.at, message: "The guard is here." }],
  };
}
