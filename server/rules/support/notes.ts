/** Phrases and related locations that several rules share. */
import type { Policy } from "../../../schemas/tools-json";
import type { Location } from "../../base/location";
import { list, quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import { wayToSettle } from "../../model/team/open-calls";
import type { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { bareName } from "../../platform/ravel";
import type { Effect, Note, Settleable } from "../../readers/facts/code";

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

/** How to say what a call does, as a clause. Undefined where only a change to the code will do. */
export function vouchingAdvice(call: Settleable): string | undefined {
  switch (wayToSettle(call)) {
    case "routes":
      return `if that request only reads, list ${list((call.routes ?? []).map((route) => quote(route)))} under "routes" in ${FILES.settings}`;
    case "effects":
      return `if you know what that call does, record it under "effects" in ${FILES.settings}`;
    case "comment":
      return "if that call only reads, mark it with // plugwright-read-only";
    case undefined:
      return undefined;
  }
}

/** The steps of a value's way, the first of which names `subject`. */
export function wayNotes(subject: string, steps: readonly Note[]): Note[] {
  const kept =
    steps.length > MOST_RELATED ? [...steps.slice(0, MOST_RELATED / 2), ...steps.slice(-MOST_RELATED / 2)] : steps;
  return kept.map(({ at, message }, index) => ({ at, message: `${index === 0 ? subject : "It"} ${message}.` }));
}
