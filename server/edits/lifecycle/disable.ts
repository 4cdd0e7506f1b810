/** Ravel reads no flag of ours, so only grants can take a plugin out of use. */
import type { FormerPolicy } from "../../../schemas/disabled";
import { count, list, quote } from "../../base/wording";
import { accessOf, mayHideCallable, type Tool, type ToolAccess } from "../../model/access/access";
import { type Attachment, attachedCall, attachmentsOf, callableTools } from "../../model/access/attachments";
import {
  entriesFor,
  formerPoliciesOf,
  hasReopenedTool,
  identityOf,
  isRisky,
  providedTools,
  toolFingerprint,
} from "../../model/access/disabled";
import { isWiderPolicy } from "../../model/access/guards";
import { nameOrIdOf, pathOfProvider, type Provider } from "../../model/contracts/providers";
import { toolsOf } from "../../model/team/catalog";
import { FILES } from "../../platform/files";
import { isEmpty, type Step } from "../change";
import { withPolicy } from "../grants";
import { writeEntry } from "./disabled-file";
import { setFlag } from "./flags";
import { agentLabel, allOf, type Plan, sentences } from "./plan";
import { describeDependents, grantFilesOf } from "./subject";

const PENDING_NOTE = "A proposal that is already pending still runs if it is approved, so reject it in Ravel.";

export function disable(provider: Provider): Plan {
  const reads = grantFilesOf(provider);
  const name = quote(nameOrIdOf(provider));
  const attachments = attachmentsOf(provider);
  const inUse = attachments.filter((attachment) => callableTools(attachment).length > 0);
  const wasReopened = inUse.some(hasReopenedTool);
  const edit = allOf(
    setFlag(provider),
    withPolicy(inUse.flatMap(callableTools), "deny"),
    ...attachments.map((attachment) => recordPolicies(attachment, wasReopened)),
  );
  const unknownFor = attachments.filter(mayHaveUnknownTools).map(({ agent }) => agentLabel(agent));
  const show = pathOfProvider(provider);
  if (isEmpty(edit)) {
    const cause = unknownFor.length > 0 ? "are not known yet. Sync it, then disable it" : "are denied already";
    return { edit, reads, show, summary: `Nothing was changed, because the tools of ${name} ${cause}.` };
  }
  const gap =
    unknownFor.length > 0 &&
    `It is not synced for ${list(unknownFor)}, so any tools that Plugwright does not know yet stay callable there.`;
  const wasAsked = inUse.flatMap(callableTools).some(({ policy }) => policy === "ask");
  const outcome =
    inUse.length > 0
      ? `, and denied its tools to ${count(inUse.length, "agent")}. The former policies are kept in ${FILES.disabled}: commit that too`
      : "";
  return {
    edit,
    reads,
    show,
    summary: sentences(`Disabled ${name}${outcome}.`, gap, wasAsked && PENDING_NOTE),
    caution: sentences(describeDependents(provider), gap) || undefined,
  };
}

function mayHaveUnknownTools({ agent, server }: Attachment): boolean {
  if (server) return mayHideCallable(server);
  const isListed = !agent.plugin || toolsOf(agent.plugin).isComplete;
  const { grants } = accessOf(agent);
  return !isListed && grants.some(({ grant, outcome }) => outcome.kind === "undecided" && grant.policy !== "deny");
}

/**
 * Adds to what an earlier Disable recorded, and never widens it. If some tools were reopened by hand, the rest may have
 * been left denied on purpose.
 */
function recordPolicies(attachment: Attachment, wasReopened: boolean): Step {
  const identity = identityOf(attachment);
  const entries = entriesFor(attachment).filter(({ kind }) => kind === identity.kind);
  const callable = callableTools(attachment);
  if (callable.length === 0 && !(wasReopened && entries.length > 0)) return [];

  const policies = new Map<string, FormerPolicy>();
  for (const former of formerPoliciesOf(attachment, entries))
    policies.set(attachedCall(attachment, former.name), wasReopened ? { ...former, unsure: true } : former);
  const provided = providedTools(attachment);
  for (const tool of callable) policies.set(tool.call, formerPolicyOf(tool, provided, policies.get(tool.call)));
  return writeEntry(attachment.agent, { ...identity, tools: [...policies.values()] }, entries);
}

function formerPolicyOf(tool: ToolAccess, all: readonly Tool[], earlier: FormerPolicy | undefined): FormerPolicy {
  // A policy that is misspelt allowed nothing: Ravel refuses the file.
  const { name, call, grant, policy = "deny" } = tool;
  const setBy = !grant ? "default" : grant.name.value === call ? "full-name" : "short-name";
  return {
    name,
    policy: earlier && isWiderPolicy(policy, earlier.policy) ? earlier.policy : policy,
    setBy: earlier?.setBy ?? setBy,
    fingerprint: toolFingerprint(tool, all),
    risky: isRisky(tool) || undefined,
  };
}
