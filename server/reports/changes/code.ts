/** Changes to what a tool's code does. */
import type { Verdict } from "../../../schemas/safety";
import type { Location } from "../../base/location";
import type { ToolCode } from "../../model/access/tool-code";
import { describeEffect, qualifyEffect } from "../../model/access/verdict-words";
import { effectKey } from "../../model/access/verdicts";
import type { Effect, HandlerFacts } from "../../readers/facts/code";
import { both, type Difference, directionOf, gainedAndLost, transition, type Versions } from "./change";

export interface CodeOfTool {
  /** All that could run, whatever the grants. Else an action could change unseen while no agent has to ask. */
  readonly parts: readonly ToolCode[];
  readonly verdict?: Verdict;
}

interface Deed {
  readonly role: ToolCode["role"];
  readonly effect: Effect;
}

/** No place is compared, so code may move, except between the handler and the action, which run on other terms. */
export function codeDifferences(code: Versions<readonly ToolCode[]>, toolAt: () => Location): Difference[] {
  const inRoles = (pick: (facts: HandlerFacts) => readonly Effect[]): Versions<Deed[]> =>
    both(code, (parts) =>
      parts.flatMap(({ role, facts }) => (facts ? pick(facts) : []).map((effect) => ({ role, effect }))),
    );
  const keyOf = ({ role, effect }: Deed): string => `${role} ${effectKey(effect)}`;
  const [newEffects, oldEffects] = gainedAndLost(
    inRoles(({ effects }) => effects),
    (deed) => `${keyOf(deed)} ${deed.effect.intent} ${deed.effect.scope}`,
  );
  const unread = both(code, (parts) => parts.flatMap((part) => part.unread));
  const [newUnread, oldUnread] = gainedAndLost(unread, ({ message }) => message);
  // Else a comment could hide a new effect from the reviewer, and pass an old one off as gone.
  const [newMarks, oldMarks] = gainedAndLost(
    inRoles(({ reads }) => reads.filter(({ basis }) => basis === "comment")),
    keyOf,
  );
  const unmarked = (found: readonly Deed[], marks: readonly Deed[]): Deed[] =>
    found.filter((deed) => !marks.map(keyOf).includes(keyOf(deed)));
  const described = (effect: Effect): string => `${describeEffect(effect)} (${qualifyEffect(effect)})`;
  return [
    ...unmarked(newEffects, oldMarks).map(({ role, effect }): Difference => ({
      direction: effect.evidence === "incidental" ? "other" : "wider",
      message: `Its ${role} now ${described(effect)}.`,
      at: effect.at,
    })),
    ...unmarked(oldEffects, newMarks).map(({ role, effect }): Difference => ({
      direction: effect.evidence === "incidental" ? "other" : "narrower",
      message: `Its ${role} no longer ${described(effect)}.`,
      at: effect.at,
      isInBase: true,
    })),
    ...newMarks.map(({ role, effect }): Difference => ({
      direction: "wider",
      message: `A comment now says that a call only reads, where its ${role} ${describeEffect(effect)}.`,
      at: effect.at,
    })),
    ...oldMarks.map(({ role, effect }): Difference => ({
      direction: "narrower",
      message: `It no longer has a call that is marked as only reading, where its ${role} ${describeEffect(effect)}.`,
      at: effect.at,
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
