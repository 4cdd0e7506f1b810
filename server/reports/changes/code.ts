/** Changes to what a tool's code does. */
import type { Verdict } from "../../../schemas/safety";
import type { Location } from "../../base/location";
import type { ToolCode } from "../../model/access/tool-code";
import { qualifyEffect } from "../../model/access/verdict-words";
import type { Effect, UnreadCode } from "../../readers/plugin-facts";
import { both, type Difference, directionOf, gainedAndLost, transition, type Versions } from "./change";

export interface CodeOfTool {
  /** What runs under today's grants. */
  readonly running: readonly ToolCode[];
  /** All that could run. A grant that moves a call from the handler to the action gives the code no new effect. */
  readonly all: readonly ToolCode[];
  readonly verdict?: Verdict;
}

export function codeDifferences(code: Versions<CodeOfTool>, toolAt: () => Location): Difference[] {
  const [newEffects, oldEffects] = turnover(code, (each) => each.facts?.effects ?? [], effectKey);
  const [newUnread, oldUnread] = turnover(
    code,
    (each) => each.unread,
    ({ message }: UnreadCode) => message,
  );
  const described = (effect: Effect): string => `${effect.summary} (${qualifyEffect(effect)})`;
  return [
    ...newEffects.map((effect): Difference => ({
      direction: effect.evidence === "incidental" ? "other" : "wider",
      message: `Its code now ${described(effect)}.`,
      at: effect.at,
    })),
    ...oldEffects.map((effect): Difference => ({
      direction: effect.evidence === "incidental" ? "other" : "narrower",
      message: `Its code no longer ${described(effect)}.`,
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

function effectKey({ summary, intent, scope }: Effect): string {
  return `${summary} ${intent} ${scope}`;
}

/** What runs on one side, and is nowhere in the code of the other. A place is no part of the key, so code may move. */
function turnover<T>(
  code: Versions<CodeOfTool>,
  itemsOf: (code: ToolCode) => readonly T[],
  keyOf: (item: T) => string,
): [gained: T[], lost: T[]] {
  const running = both(code, (each) => each.running.flatMap(itemsOf));
  const all = both(code, (each) => each.all.flatMap(itemsOf));
  const [gained] = gainedAndLost({ before: all.before, after: running.after }, keyOf);
  const [, lost] = gainedAndLost({ before: running.before, after: all.after }, keyOf);
  return [gained, lost];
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
