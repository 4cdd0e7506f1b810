/** Phrases and related locations that several rules share. */
import type { Policy } from "../../../schemas/tools-json";
import type { Location } from "../../base/location";
import { list, quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import type { Agent } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import type { Effect, Note } from "../../readers/plugin-facts";

export const MOST_RELATED = 20;

export const OUTCOMES: Readonly<Record<Policy, string>> = {
  auto: "runs without approval",
  ask: "needs approval",
  deny: "is refused",
};

export function agentLabel(agent: Agent): string {
  return agent.parent ? quote(agent.id) : "the root agent";
}

export function namesOf(items: readonly { readonly name: string }[]): string {
  return list(items.map(({ name }) => quote(name)));
}

/** Where the agent's policy for the tool is written: its grant, the default, or else the server that brings it. */
export function policyLocation({ decidedBy, server }: ToolAccess): Location | undefined {
  return decidedBy?.at ?? server?.provider.config.node.keyAt;
}

export function policyNotes(uses: readonly ToolAccess[]): Note[] {
  return uses.slice(0, MOST_RELATED).flatMap((use) => {
    const at = policyLocation(use);
    return at && use.policy ? [{ at, message: `For ${agentLabel(use.agent)} it ${OUTCOMES[use.policy]}.` }] : [];
  });
}

/**
 * How to stop a tool from running unattended, in a way that brings no new finding: `ask` works only with an action.
 * `subject` names the tool.
 */
export function gatingAdvice({ team }: Agent, call: string, subject = "it"): string {
  const name = bareName(call);
  if (actionNamed(team, name).kind !== "none") return `Set ${subject} to "ask" or "deny".`;
  return `Set ${subject} to "deny". To use "ask" instead, also add an action ${quote(name)} that does the work, because approval runs only an action.`;
}

/** The calls from `subject` down to the effect. */
export function callPath({ path, at, summary }: Effect, subject: string): Note[] {
  return [...path, { at, message: summary }].map((step, index) => ({
    at: step.at,
    message: `${index === 0 ? subject : "which"} ${step.message}`,
  }));
}
