/** Changes to what a tool's code does. */
import type { Verdict } from "../../../schemas/safety";
import type { Location } from "../../base/location";
import type { ToolCode } from "../../model/access/tool-code";
import { qualifyEffect } from "../../model/access/verdict-words";
import type { Effect } from "../../readers/plugin-facts";
import { both, type Difference, directionOf, gainedAndLost, transition, type Versions } from "./change";

export interface CodeOfTool {
  /** All that could run, whatever the grants. Else an action could change unseen while no agent has to ask. */
  readonly parts: readonly ToolCode[];
  readonly verdict?: Verdict;
}

/** No place is compared, so code may move, except between the handler and the action, which run on other terms. */
export function codeDifferences(code: Versions<readonly ToolCode[]>, toolAt: () => Location): Difference[] {
  const effects = both(code, (parts) =>
    parts.flatMap(({ role, facts }) => facts?.effects.map((effect) => ({ role, effect })) ?? []),
  );
  const [newEffects, oldEffects] = gainedAndLost(
    effects,
    ({ role, effect: { summary, intent, scope } }) => `${role} ${summary} ${intent} ${scope}`,
  );
  const unread = both(code, (parts) => parts.flatMap((part) => part.unread));
  const [newUnread, oldUnread] = gainedAndLost(unread, ({ message }) => message);
  // Else a comment could hide a new effect from the reviewer, and pass an old one off as gone.
  const excused = both(code, (parts) =>
    parts.flatMap(
      ({ role, facts }) => facts?.excused.map(({ message, at }) => ({ deed: `${role} ${message}`, at })) ?? [],
    ),
  );
  const [newExcuses, oldExcuses] = gainedAndLost(excused, ({ deed }) => deed);
  const unexcused = (found: typeof newEffects, excuses: typeof newExcuses): typeof newEffects =>
    found.filter(({ role, effect }) => !excuses.some(({ deed }) => deed === `${role} ${effect.summary}`));
  const described = (effect: Effect): string => `${effect.summary} (${qualifyEffect(effect)})`;
  return [
    ...unexcused(newEffects, oldExcuses).map(({ role, effect }): Difference => ({
      direction: effect.evidence === "incidental" ? "other" : "wider",
      message: `Its ${role} now ${described(effect)}.`,
      at: effect.at,
    })),
    ...unexcused(oldEffects, newExcuses).map(({ role, effect }): Difference => ({
      direction: effect.evidence === "incidental" ? "other" : "narrower",
      message: `Its ${role} no longer ${described(effect)}.`,
      at: effect.at,
      isInBase: true,
    })),
    ...newExcuses.map(({ deed, at }): Difference => ({
      direction: "wider",
      message: `A comment now says that a call only reads, where its ${deed}.`,
      at,
    })),
    ...oldExcuses.map(({ deed, at }): Difference => ({
      direction: "narrower",
      message: `It no longer has a call that is marked as only reading, where its ${deed}.`,
      at,
      isInBase: true,
    })),
    ...newUnread.map(({ message, at }): Difference => ({
      direction: "other",
      message: `It has new code that was not read: ${message}.`,
      at,
    })),
    ...oldUnread.map(({ message }): Difference => ({
      direction: "other",
      message: `It no longer has this unread code: ${message}.`,
      at: toolAt(),
    })),
  ];
}

const VERDICT_RANKS: Readonly<Record<Verdict, number>> = { verified: 0, unverified: 1, undeclared: 1, contradicted: 2 };

/** A new verdict follows from the code or the declaration, so it joins the line of its cause where there is one. */
export function withVerdict(
  causes: readonly Difference[],
  { before, after }: Versions<Verdict | undefined>,
  toolAt: () => Location,
): readonly Difference[] {
  if (!before || !after || before === after) return causes;
  // With no cause in the tool itself, only a grant has changed which part of its code runs.
  const direction = causes.length > 0 ? directionOf(VERDICT_RANKS[before], VERDICT_RANKS[after]) : "other";
  const message = `Its verdict changes ${transition(before, after)}.`;
  const cause =
    causes.find((each) => each.direction === direction) ?? causes.find((each) => each.direction === "other");
  if (!cause) return [...causes, { direction, message, at: toolAt() }];
  return causes.map((each) => (each === cause ? { ...each, direction, message: `${each.message} ${message}` } : each));
}
