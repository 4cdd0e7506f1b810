import { flatMap, groupBy } from "../../base/collections";
import type { Location } from "../../base/location";
import { list, quote } from "../../base/wording";
import type { Fix } from "../../edits/change";
import { denyByDefault, restrict } from "../../edits/fixes/policies";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { toolsOf } from "../../model/team/catalog";
import { agentsMatching } from "../../model/team/owners";
import { hintOf, riskOf } from "../../model/access/safety";
import type { Agent } from "../../model/team/team";
import type { DataNode } from "../../readers/data";
import type { DataDocument } from "../../readers/document";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import { agentLabel, namesOf, policyLocation, policyNotes } from "../support/notes";
import type { Report, Reports, Rule } from "../support/rule";

export const safetyPolicy: Rule = {
  code: "safety-policy",
  severity: "error",
  summary: "A tool's declaration rules out the policy that an agent has for it.",
  explanation:
    "It is declared destructive, an external write, irreversible or always in need of approval, and an agent runs it `auto`; or it is declared disabled and still granted. Ravel reads no declaration: only a grant gates a call. This is a warning when it rests on the mode `conditional`, on a server's explicit hint, or on a process's `approvals`, which gate nothing.",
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

interface Objection {
  readonly severity: "error" | "warning";
  /** Completes "It …". */
  readonly claim: string;
  readonly field?: DataNode;
}

function objectionTo({
  policy,
  safety,
  contract,
}: Pick<ToolAccess, "policy" | "safety" | "contract">): Objection | undefined {
  if (policy === undefined || policy === "deny") return undefined;
  if (safety?.enabled?.value === false)
    return { severity: "error", claim: "is declared disabled", field: safety.enabled };
  if (policy !== "auto") return undefined;
  const risk = safety && riskOf(safety);
  if (risk) return { severity: "error", claim: `is declared ${risk.phrase}`, field: risk.field };
  if (safety?.approvalMode?.value === "conditional") {
    return {
      severity: "warning",
      claim: "is declared to need approval on a condition, which Ravel cannot test",
      field: safety.approvalMode,
    };
  }
  if (safety?.isDeclared) return undefined;
  if (hintOf(contract) === "destructive") return { severity: "warning", claim: "is destructive, says its server" };
  const isExternalWrite = hintOf(contract) === "writes" && contract?.annotations?.openWorldHint === true;
  return isExternalWrite ? { severity: "warning", claim: "writes to outside systems, says its server" } : undefined;
}

function report(
  at: Location,
  subject: string,
  policy: string | undefined,
  { severity, claim, field }: Objection,
): Report {
  const outcome =
    field?.key === "enabled"
      ? 'this agent can still call it. Grant it "deny"'
      : 'this agent runs it without approval. Grant it "ask" or "deny"';
  const byDefault = policy === undefined ? "" : `by the default policy "${policy}" `;
  return {
    at,
    severity,
    message: `${subject} ${claim}, yet ${byDefault}${outcome}.`,
    related: field && [{ at: field.at, message: "It is declared here." }],
  };
}

/** The tools that fall to the default get one finding for each server and objection. */
function* knownTools(agent: Agent): Reports {
  const faults = flatMap(accessOf(agent).tools, (tool) => {
    const objection = objectionTo(tool);
    return objection && (tool.grant?.isValid ?? agent.config?.isComplete) ? [{ tool, objection }] : [];
  });
  for (const [first, ...others] of groupBy(
    faults,
    ({ tool, objection }) => tool.grant ?? `${tool.server?.name} ${objection.claim}`,
  ).values()) {
    const { tool, objection } = first;
    const at = policyLocation(tool);
    const subject =
      others.length === 0 || tool.grant
        ? quote(tool.name)
        : `Each of ${namesOf([first, ...others].map((fault) => fault.tool))}`;
    const fixes = (): Fix[] => restrict([first, ...others].map((fault) => fault.tool));
    if (at) yield { ...report(at, subject, tool.grant ? undefined : tool.policy, objection), fixes };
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
        ...report(fallback.at, `Each tool of ${quote(name)}`, "auto", objection),
        fixes: () => denyByDefault(agent),
      };
  }
  if (unsynced.length > 1 || (agent.plugin && !toolsOf(agent.plugin).isComplete)) return;
  for (const { grant, outcome } of access.grants) {
    const objection =
      outcome.kind === "undecided" &&
      objectionTo({ policy: grant.policy, safety: unsynced[0]?.definition?.defaultSafety });
    if (objection) yield report(grant.name.at, quote(grant.name.value), undefined, objection);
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
    const message = `A process's approvals gate nothing, and ${quote(name)} runs without approval for ${agents}. Grant it "ask".`;
    return uses.length > 0
      ? [{ at, severity: "warning", message, related: policyNotes(uses), fixes: () => restrict(uses) }]
      : [];
  });
}
