/** Takes back what Disable denied, and nothing that someone else has. */
import type { FormerPolicy } from "../../../schemas/disabled";
import type { Policy } from "../../../schemas/tools-json";
import { accessOf, type Tool } from "../../model/access/access";
import { type Attachment, attachedCall, attachedTools } from "../../model/access/attachments";
import { entriesOf, isRisky } from "../../model/access/disabled";
import { isWiderPolicy } from "../../model/access/guards";
import type { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { bareName } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { combined, type Step } from "../change";
import { setPolicies, type WantedPolicy } from "../grants";
import { jsonAt } from "../text/editable";
import { removeItems } from "../text/lists";
import { withinGuards } from "./guarded";

/** What becomes of one tool of one agent. */
export interface Restoration {
  readonly agent: Agent;
  readonly former: FormerPolicy;
  /** The policy that it ends with. */
  readonly policy: Policy;
  /** Why that is not its former policy. It completes "Because …". */
  readonly shortfall?: string;
  /** The user's answer decides it. */
  readonly isUnsure?: boolean;
  readonly write?: WantedPolicy;
  /** The grant that Disable added. */
  readonly remove?: Grant;
}

const CHANGED = "of a change made since Disable";

export function restorationOf(attachment: Attachment, former: FormerPolicy, restoreUnsure: boolean): Restoration {
  const { agent, server } = attachment;
  const call = attachedCall(attachment, former.name);
  const tool = attachedTools(attachment).find((each) => each.call === call);
  const ending = (policy: Policy, reason: string): Restoration => ({
    agent,
    former,
    policy,
    shortfall: policy === former.policy ? undefined : reason,
  });
  const { grant } = accessOf(agent).rulingFor(call);
  if (grant?.policy !== "deny") return ending(tool?.policy ?? grant?.policy ?? "deny", CHANGED);
  if (tool && isDeclaredDisabled(agent, tool)) return ending("deny", "the tool itself is declared disabled");
  const limit = withinGuards(agent, tool ?? { name: former.name, call }, former.policy);
  const reason = limit === former.policy ? CHANGED : `of a guard in ${FILES.settings}`;
  if (limit === "deny") return ending(limit, reason);
  const isUnsure = former.unsure === true || (limit === "auto" && !former.risky && tool && isRisky(tool));
  if (isUnsure && !restoreUnsure) return { ...ending("deny", "the deny may be on purpose"), isUnsure };

  const wasAdded = grant.name.value === call && former.setBy !== "full-name";
  const beneath = wasAdded ? policyBeneath(attachment, grant, former) : undefined;
  if (beneath && !isWiderPolicy(beneath, limit)) return { ...ending(beneath, reason), isUnsure, remove: grant };
  const write: WantedPolicy = { name: former.name, call, family: server ? "mcp" : "plugin", policy: limit };
  return { ...ending(limit, reason), isUnsure, write };
}

/** The restorations must all be one agent's. */
export function writeRestorations(restorations: readonly Restoration[]): Step {
  const agent = restorations[0]?.agent;
  if (!agent?.config) return [];
  const removed = new Set(restorations.map(({ remove }) => remove?.node.key));
  const grants = jsonAt(agent.team.project.sources, agent.config.root.get("tools").at);
  const writes = restorations.flatMap(({ write }) => write ?? []);
  return combined([setPolicies(agent, writes), grants && removeItems(grants, (_, index) => removed.has(index))]);
}

/** A plugin's own flag, which its tools inherit, is the one that Enable removes. */
function isDeclaredDisabled({ plugin }: Agent, { safety, family }: Tool): boolean {
  const [own, inherited] = [safety?.enabled, family === "plugin" ? plugin?.facts.safety.enabled : undefined];
  return own?.value === false && (own.at.path !== inherited?.at.path || own.at.start !== inherited.at.start);
}

/** The policy that applies once a grant is gone. Undefined if that is the `deny` of something else that is disabled. */
function policyBeneath({ agent, server }: Attachment, removed: Grant, former: FormerPolicy): Policy | undefined {
  const names = [removed.name.value, bareName(removed.name.value)];
  const next = agent.config?.grants.find((grant) => grant !== removed && names.includes(grant.name.value));
  if (!next) return server ? accessOf(agent).defaultRuling.policy : "deny";
  const holders = entriesOf(agent).filter(({ tools }) => tools.some(({ name }) => name === former.name));
  return next.policy === "deny" && holders.length > 1 ? undefined : next.policy;
}
