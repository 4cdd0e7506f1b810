import type { Policy } from "../../../schemas/tools-json";
import { flatMap, groupBy } from "../../base/collections";
import type { Location } from "../../base/location";
import { list, quote } from "../../base/wording";
import type { Fix } from "../../edits/change";
import { denyByDefault, restrict } from "../../edits/fixes/policies";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { toolsOf } from "../../model/team/catalog";
import { agentsMatching } from "../../model/team/process-owners";
import { type Objection, objectionTo } from "../../model/access/objections";
import type { Agent } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import type { DataDocument } from "../../readers/document";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import { agentLabel, gatingAdvice, namesOf, policyLocation, policyNotes } from "../support/notes";
import type { Report, Reports, Rule } from "../support/rule";

export const safetyPolicy: Rule = {
  code: "safety-policy",
  severity: "error",
  summary: "An agent may call a tool more freely than the tool's safety declaration allows.",
  explanation:
    "An agent runs `auto` a tool that is declared destructive, an external write, irreversible or always in need of approval. Or it can call a tool that is declared disabled. Ravel reads no declaration: only the policy in `tools.json` stops a call. This is a warning when it rests on the approval mode `conditional`, on what a server says of its own tool, or on a process's `approvals`, which Ravel does not enforce.",
  example: {
    bad: {
      "plugin.ts": pluginSource({
        tools: [toolSource("purge", "async () => ({ purged: 3 })", '{ mutationIntent: "destructive" }')],
      }),
      "tools.json": grantsFile(["purge", "auto"]),
    },
    good: { "tools.json": grantsFile(["purge", "deny"]) },
  },
  agent: (agent) => [
    ...knownTools(agent),
    ...unsyncedTools(agent),
    ...flatMap(agent.processes, (process) => processApprovals(agent, process)),
  ],
};

/** `cause` says why, when no grant of the tool's own is at fault. */
function report(
  at: Location,
  subject: string,
  { severity, claim, field }: Objection,
  cause: string,
  advice: string,
): Report {
  const outcome =
    field?.key === "enabled"
      ? `can still call it${cause}. Set it to "deny".`
      : `runs it without approval${cause}. ${advice}`;
  return {
    at,
    severity,
    message: `${subject} ${claim}, but this agent ${outcome}`,
    related: field && [{ at: field.at, message: "It is declared here." }],
  };
}

function causeOf({ reason, policy, call }: ToolAccess): string {
  if (reason === "builtin-name") return `, because Ravel takes it for its own ${bareName(call)}`;
  return reason === "grant" ? "" : byDefault(policy);
}

function byDefault(policy: Policy | undefined): string {
  return `, because the default policy is "${policy}"`;
}

/** The tools that fall to the default get one finding for each server and objection. */
function* knownTools(agent: Agent): Reports {
  const faults = flatMap(accessOf(agent).tools, (tool) => {
    const objection = objectionTo(tool);
    return objection && (tool.grant?.isValid ?? agent.config?.isComplete) ? [{ tool, objection }] : [];
  });
  for (const [first, ...others] of groupBy(
    faults,
    ({ tool, objection }) => tool.grant ?? `${tool.server?.name} ${tool.reason} ${objection.claim}`,
  ).values()) {
    const { tool, objection } = first;
    const at = policyLocation(tool);
    const subject =
      others.length === 0 || tool.grant
        ? quote(tool.name)
        : `Each of ${namesOf([first, ...others].map((fault) => fault.tool))}`;
    const advice = others.length === 0 || tool.grant ? gatingAdvice(agent, tool.call) : 'Set each of them to "deny".';
    const fixes = (): Fix[] => restrict([first, ...others].map((fault) => fault.tool));
    if (at) yield { ...report(at, subject, objection, causeOf(tool), advice), fixes };
  }
}

/** A definition's defaults hold for every tool of its server, so they count before a sync has named them. */
function* unsyncedTools(agent: Agent): Reports {
  const access = accessOf(agent);
  const unsynced = access.servers.filter((server) => !server.isSynced);
  if (unsynced.length === 0 || !agent.config?.isComplete) return;
  const fallback = access.defaultRuling.decidedBy;
  for (const { name, definition } of unsynced) {
    const objection =
      fallback?.value === "auto" &&
      definition?.operations.length === 0 &&
      objectionTo({ policy: "auto", safety: definition.defaultSafety });
    if (objection)
      yield {
        ...report(
          fallback.at,
          `Each tool of ${quote(name)}`,
          objection,
          byDefault("auto"),
          'Set "defaultPolicy" to "deny".',
        ),
        fixes: () => denyByDefault(agent),
      };
  }
  if (unsynced.length > 1 || (agent.plugin && !toolsOf(agent.plugin).isComplete)) return;
  for (const { grant, outcome } of access.grants) {
    const objection =
      outcome.kind === "undecided" &&
      objectionTo({ policy: grant.policy, safety: unsynced[0]?.definition?.defaultSafety });
    if (objection)
      yield report(grant.name.at, quote(grant.name.value), objection, "", gatingAdvice(agent, grant.name.value));
  }
}

function processApprovals(holder: Agent, { root, isBroken }: DataDocument): Report[] {
  const approvals = isBroken ? [] : root.get("approvals").texts();
  const owners = approvals.length > 0 ? agentsMatching(holder, root.get("owner").text()?.value ?? "") : [];
  const unattended = (owners.length === 1 ? owners : [])
    .flatMap((owner) => owner.subtree())
    .flatMap((agent) => accessOf(agent).tools)
    .filter((tool) => tool.policy === "auto");
  return approvals.flatMap(({ value: name, at }) => {
    const uses = unattended.filter((tool) => tool.name === name || tool.call === name);
    const agents = list(
      uses.map(({ agent }) => agentLabel(agent)),
      "and",
      3,
    );
    const message = `${quote(name)} runs without approval for ${agents}, because Ravel only displays "approvals" and does not enforce it. ${gatingAdvice(holder, name, "its grant in tools.json")}`;
    return uses.length > 0
      ? [{ at, severity: "warning", message, related: policyNotes(uses), fixes: () => restrict(uses) }]
      : [];
  });
}
