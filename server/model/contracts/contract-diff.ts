import { isDeepStrictEqual } from "node:util";
import type { Contract, ToolContract } from "../../../schemas/lock";
import { type ContractChange, type Impact, IMPACTS } from "../../../schemas/runs";
import { groupBy, isRecord } from "../../base/collections";
import { getOrAdd } from "../../base/memo";
import { count, list, quote } from "../../base/wording";
import { hintOf } from "../access/safety";
import { type SchemaDifference, schemaDifferences } from "./schema-diff";
import { changeOf } from "./schema-difference";

const known = new WeakMap<Contract, WeakMap<Contract, readonly ContractChange[]>>();

/** The gravest first. Order, and defaults that are written out, make no difference. */
export function contractChanges(before: Contract, after: Contract): readonly ContractChange[] {
  // Many agents share one server, and with it both contracts.
  const results = getOrAdd(known, before, () => new WeakMap<Contract, readonly ContractChange[]>());
  return getOrAdd(results, after, () =>
    [...changesToTools(before, after), ...changesToProvider(before, after)].sort(
      (a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact),
    ),
  );
}

const IMPACT_PHRASES: Readonly<Record<Impact, string>> = {
  safety: "affecting safety",
  breaking: "breaking",
  review: "needing a look",
  compatible: "compatible",
};

/** Such as "1 affecting safety and 2 breaking". */
export function tallyOf(changes: readonly ContractChange[]): string {
  const byImpact = groupBy(changes, ({ impact }) => impact);
  return list(
    IMPACTS.flatMap((impact) =>
      byImpact.has(impact) ? `${byImpact.get(impact)?.length} ${IMPACT_PHRASES[impact]}` : [],
    ),
  );
}

function changesToTools(before: Contract, after: Contract): ContractChange[] {
  const [old, current] = [byName(before), byName(after)];
  return [...new Set([...old.keys(), ...current.keys()])].sort().flatMap((tool) => {
    const notes = namesakeNotes(old.get(tool) ?? [], current.get(tool) ?? []);
    return notes.map(([impact, phrase, was, is]) => change(impact, `${quote(tool)} ${phrase}.`, was, is, tool));
  });
}

function change(impact: Impact, message: string, before: unknown, after: unknown, tool?: string): ContractChange {
  return { tool, impact, message, before, after };
}

function byName({ tools }: Contract): Map<string, ToolContract[]> {
  return groupBy(tools, ({ name }) => name);
}

/** An impact, the rest of a sentence that starts with the tool's name, and the old and new value. */
type ChangeNote = readonly [impact: Impact, phrase: string, before: unknown, after: unknown];

/** A server may list a name twice, and the second tool must not hide behind the first. */
function namesakeNotes(before: readonly ToolContract[], after: readonly ToolContract[]): ChangeNote[] {
  const gained = [...after];
  const lost = before.filter((was) => {
    const index = gained.findIndex((is) => isDeepStrictEqual(was, is));
    return index < 0 || gained.splice(index, 1).length === 0;
  });
  return Array.from({ length: Math.max(lost.length, gained.length) }, (_, index): ChangeNote[] => {
    const [was, is] = [lost[index], gained[index]];
    if (!is) return [["breaking", after.length > 0 ? "lost one of its definitions" : "was removed", was, undefined]];
    if (was) return toolNotes(was, is);
    const [impact, phrase] = arrival(is);
    if (before.length === 0) return [[impact, phrase, undefined, is]];
    return [[impact === "safety" ? impact : "review", `is listed again, as a tool that ${phrase}`, undefined, is]];
  }).flat();
}

function arrival(tool: ToolContract): [Impact, string] {
  const hint = hintOf(tool);
  if (hint === "read-only" || (isRecord(tool.safety) && tool.safety.mutationIntent === "read"))
    return ["compatible", "is new and read-only"];
  return ["safety", hint === "undeclared" ? "is new and not declared read-only" : `is new and ${WORDS[hint]}`];
}

const WORDS = { writes: "writes", destructive: "destructive" };

function toolNotes(before: ToolContract, after: ToolContract): ChangeNote[] {
  const [old, current] = [otherFields(before), otherFields(after)];
  const differing = Object.keys({ ...old, ...current }).filter((key) => !isDeepStrictEqual(old[key], current[key]));
  return [
    ...hintNotes(before, after),
    ...schemaDifferences(before.inputSchema, after.inputSchema).map((each) => schemaNote(each, "input")),
    ...outputNotes(before.outputSchema, after.outputSchema),
    ...differing.sort().map((key): ChangeNote => {
      const [was, is] = differingParts(before[key], after[key]);
      return [key === "safety" ? "safety" : "review", changeOf(key, was, is), was, is];
    }),
  ];
}

/** Of two objects, only the fields that differ. */
function differingParts(before: unknown, after: unknown): [unknown, unknown] {
  if (!isRecord(before) || !isRecord(after)) return [before, after];
  const own = (one: Record<string, unknown>, other: Record<string, unknown>): unknown =>
    Object.fromEntries(Object.entries(one).filter(([key, value]) => !isDeepStrictEqual(value, other[key])));
  return [own(before, after), own(after, before)];
}

/** The fields that are compared as they stand, with their defaults filled in. */
function otherFields(tool: ToolContract): Record<string, unknown> {
  const { annotations, execution } = tool;
  return {
    _meta: {},
    description: "",
    ...tool,
    inputSchema: undefined,
    outputSchema: undefined,
    annotations: { title: undefined, ...annotations, ...behaviorOf({ name: "" }) },
    execution: { taskSupport: "forbidden", ...(isRecord(execution) ? execution : {}) },
  };
}

/** With MCP's defaults. A read-only tool destroys nothing and can be repeated. */
function behaviorOf({ annotations = {} }: ToolContract): Record<keyof typeof HINTS, boolean> {
  const { readOnlyHint = false, destructiveHint = true, idempotentHint = false, openWorldHint = true } = annotations;
  return {
    readOnlyHint,
    destructiveHint: !readOnlyHint && destructiveHint,
    idempotentHint: readOnlyHint || idempotentHint,
    openWorldHint,
  };
}

const HINTS = {
  readOnlyHint: { word: "read-only", isRisk: false },
  destructiveHint: { word: "destructive", isRisk: true },
  idempotentHint: { word: "idempotent", isRisk: false },
  openWorldHint: { word: "open-world", isRisk: true },
};

/** A claim to be safer than before is only a claim, so it is to be reviewed too. */
function hintNotes(before: ToolContract, after: ToolContract): ChangeNote[] {
  const [old, current] = [behaviorOf(before), behaviorOf(after)];
  const hints: (keyof typeof HINTS)[] =
    old.readOnlyHint === current.readOnlyHint ? ["destructiveHint", "idempotentHint"] : ["readOnlyHint"];
  return [...hints, "openWorldHint" as const]
    .filter((hint) => old[hint] !== current[hint])
    .map((hint) => {
      const { word, isRisk } = HINTS[hint];
      const phrase = `is ${current[hint] ? "now" : "no longer"} ${word}`;
      return [current[hint] === isRisk ? "safety" : "review", phrase, { [hint]: old[hint] }, { [hint]: current[hint] }];
    });
}

function outputNotes(before: unknown, after: unknown): ChangeNote[] {
  if (before === undefined)
    return after === undefined ? [] : [["compatible", "now has an output schema", before, after]];
  if (after === undefined) return [["breaking", "no longer has an output schema", before, after]];
  return schemaDifferences(before, after).map((each) => schemaNote(each, "output"));
}

/** A caller breaks when it may send less than before, or may receive more. */
function schemaNote({ path, effect, phrase, before, after }: SchemaDifference, side: "input" | "output"): ChangeNote {
  const breaks = effect === "removed" || effect === (side === "input" ? "narrowed" : "widened");
  const name = quote(path.join(".").replaceAll(".[", "["));
  const subject = path.length === 0 ? side : `${side === "input" ? "parameter" : "output field"} ${name}`;
  const impact = effect === "changed" ? "review" : breaks ? "breaking" : "compatible";
  return [impact, `changed: its ${subject} ${phrase}`, before, after];
}

function changesToProvider(before: Contract, after: Contract): ContractChange[] {
  const changes: ContractChange[] = [];
  const gained = (key: ListKey, from = before, to = after): string[] => {
    const had = new Set(from[key]);
    return (to[key] ?? []).filter((name) => !had.has(name)).sort();
  };
  const lost = (key: ListKey): string[] => gained(key, after, before);
  const note = (impact: Impact, lead: string, key: ListKey, names: readonly string[]): void => {
    if (names.length > 0) changes.push(change(impact, `${lead}: ${list(names.map(quote))}.`, before[key], after[key]));
  };

  note("compatible", "New actions", "actions", gained("actions"));
  note("breaking", "Actions that are gone", "actions", lost("actions"));
  note("review", "New env keys", "env", gained("env"));
  note("compatible", "Env keys that are gone", "env", lost("env"));
  note("review", "New dependencies", "dependencies", gained("dependencies"));
  note("review", "Dependencies that are gone", "dependencies", lost("dependencies"));
  note("review", "Tools that are now malformed", "malformed", gained("malformed"));
  note("compatible", "Tools that are no longer malformed", "malformed", lost("malformed"));
  const [existing, remaining] = [byName(before), byName(after)];
  const hidden = gained("invisible").filter((name) => existing.has(name));
  note("breaking", `Ravel no longer sees ${count(hidden.length, "tool")}`, "invisible", hidden);
  for (const tool of lost("invisible").flatMap((name) => remaining.get(name) ?? [])) {
    const [impact] = arrival(tool);
    changes.push(change(impact, `${quote(tool.name)} is now visible to Ravel.`, undefined, tool, tool.name));
  }
  const instructions = "The instructions for the model changed.";
  if ((before.instructions ?? "") !== (after.instructions ?? ""))
    changes.push(change("review", instructions, before.instructions, after.instructions));
  if (before.content !== after.content)
    changes.push(change("review", instructions, { hash: before.content }, { hash: after.content }));
  return changes;
}

type ListKey = "actions" | "env" | "dependencies" | "malformed" | "invisible";
