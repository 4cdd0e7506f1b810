/** Changes to what a tool's code does. */
import type { Verdict } from "../../../schemas/safety";
import { isDefined } from "../../base/collections";
import type { Location } from "../../base/location";
import { quote } from "../../base/wording";
import type { ToolCode } from "../../model/access/tool-code";
import type { Sources } from "../../model/team/sources";
import type { HandlerFacts } from "../../readers/facts/code";
import type { Sink, UnsafeInput } from "../../readers/facts/flows";
import { callDifferences } from "./calls";
import { both, type Difference, directionOf, gainedAndLost, transition, undecided, type Versions } from "./change";
import { checkDifferences } from "./checks";
import { parsedInputDifferences } from "./input";

export interface CodeOfTool {
  /** All that could run, whatever the grants. Else an action could change unseen while no agent has to ask. */
  readonly parts: readonly ToolCode[];
  readonly verdict?: Verdict;
  /** As it is written, to tell whether code that cannot be followed has changed. */
  readonly text?: () => string;
}

const ROLES = ["handler", "action", "component"] as const;

/** The handler and the action run on other terms, so each is compared with itself. */
export function codeDifferences(code: Versions<CodeOfTool>): Difference[] {
  return ROLES.flatMap((role) => {
    const parts = both(code, (each) => each.parts.filter((part) => part.role === role));
    if (parts.before.length + parts.after.length === 0) return [];
    const facts = both(parts, (some) => some.map((part) => part.facts).filter(isDefined));
    const notes = unseenDifferences(code, parts);
    // Code that can no longer be seen has not stopped doing what it did.
    if (parts.after.some((part) => !part.facts)) return notes;
    const [[before], [after]] = [facts.before, facts.after];
    return [
      ...callDifferences(`Its ${role}`, facts),
      ...notes,
      ...sinkDifferences(facts),
      ...exposureDifferences(facts),
      ...checkDifferences(role, facts),
      ...(before && after ? parsedInputDifferences(role, { before, after }, parts.after[0]?.holder) : []),
    ];
  });
}

/** For a whole function or file that was not followed. */
function unseenDifferences(code: Versions<CodeOfTool>, parts: Versions<readonly ToolCode[]>): Difference[] {
  const notes = both(parts, (some) =>
    some.flatMap(({ unread, facts }) => unread.filter((note) => !facts?.unread.includes(note))),
  );
  if (notes.after.length === 0) return [];
  const [gained] = gainedAndLost(notes, ({ message }) => message);
  const texts = both(code, ({ text }) => text?.().replace(/[\s"',;]/g, ""));
  return texts.before === texts.after || gained.length > 0
    ? gained.map(({ message, at }) => undecided(`It has new code that was not read: ${message}.`, at))
    : notes.after.map(({ message, at }) => undecided(`Its code changed, and this was not read: ${message}.`, at));
}

/** What a tool's or an action's own entry says. */
export function textOfEntries(parts: readonly ToolCode[], sources: Sources): string {
  const entries = parts.flatMap(({ holder, facts }) => (facts ? [] : (holder?.literal ?? [])));
  return entries.map(({ path, start, end }) => sources.text(path)?.text.slice(start, end)).join();
}

const SINKS: Readonly<Record<Sink, string>> = {
  shell: "a shell line",
  sql: "SQL text",
  code: "code that is run",
  path: "a file's path",
  host: "a URL's host",
};

function sinkDifferences(facts: Versions<readonly HandlerFacts[]>): Difference[] {
  const [gained, lost] = gainedAndLost(
    both(facts, (some) => some.flatMap(({ unsafeInputs }) => unsafeInputs)),
    ({ sink, parameter }) => `${sink} ${parameter}`,
  );
  const sentence = ({ parameter }: UnsafeInput, rest: string): string =>
    `Its ${parameter === "*" ? "input" : `parameter ${quote(parameter)}`} ${rest}.`;
  return [
    ...gained.map((flow): Difference => ({
      direction: "wider",
      message: sentence(flow, `now reaches ${SINKS[flow.sink]} unchecked`),
      at: flow.at,
    })),
    ...lost.map((flow): Difference => ({
      direction: "narrower",
      message: sentence(flow, `now meets a check, or no longer reaches ${SINKS[flow.sink]}`),
      at: flow.at,
      isInBase: true,
    })),
  ];
}

function exposureDifferences(facts: Versions<readonly HandlerFacts[]>): Difference[] {
  const [gained, lost] = gainedAndLost(
    both(facts, (some) => some.flatMap(({ exposedSecrets }) => exposedSecrets)),
    ({ variable }) => variable,
  );
  const sentence = (variable: string, when: string): string =>
    `The model ${when} gets ${variable === "*" ? "every variable" : `the secret ${quote(variable)}`} from it.`;
  return [
    ...gained.map(({ variable, at }): Difference => ({ direction: "wider", message: sentence(variable, "now"), at })),
    ...lost.map(({ variable, at }): Difference => ({
      direction: "narrower",
      message: sentence(variable, "no longer"),
      at,
      isInBase: true,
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
  const joined = { ...cause, message: `${cause.message} ${message}`, ...(!cause.isUndecided && { direction }) };
  return causes.map((each) => (each === cause ? joined : each));
}
