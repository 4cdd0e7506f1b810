import { isDeepStrictEqual } from "node:util";
import type { Contract, ToolContract } from "../../../schemas/lock";
import { type ContractChange, type Impact, IMPACTS } from "../../../schemas/runs";
import { isRecord } from "../../base/collections";
import { getOrAdd } from "../../base/memo";
import { count, list, quote } from "../../base/wording";
import { hintOf } from "../access/safety";
import { type SchemaDifference, schemaDifferences } from "./schema-diff";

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

function changesToTools(before: Contract, after: Contract): ContractChange[] {
  const [old, current] = [byName(before), byName(after)];
  return [...new Set([...old.keys(), ...current.keys()])].sort().flatMap((tool) => {
    const [was, is] = [old.get(tool), current.get(tool)];
    const notes: ChangeNote[] = !is ? [["breaking", "was removed"]] : was ? toolNotes(was, is) : [arrival(is)];
    return notes.map(([impact, phrase]) => ({ tool, impact, message: `${quote(tool)} ${phrase}.` }));
  });
}

function byName({ tools }: Contract): Map<string, ToolContract> {
  return new Map(tools.map((tool) => [tool.name, tool]));
}

/** An impact, and the rest of a sentence that starts with the tool's name. */
type ChangeNote = readonly [Impact, string];

function arrival(tool: ToolContract): ChangeNote {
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
    ...differing
      .sort()
      .map((key): ChangeNote => [key === "safety" ? "safety" : "review", `has a different ${quote(key)}`]),
  ];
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
      return [current[hint] === isRisk ? "safety" : "review", `is ${current[hint] ? "now" : "no longer"} ${word}`];
    });
}

function outputNotes(before: unknown, after: unknown): ChangeNote[] {
  if (before === undefined) return after === undefined ? [] : [["compatible", "now has an output schema"]];
  if (after === undefined) return [["breaking", "no longer has an output schema"]];
  return schemaDifferences(before, after).map((each) => schemaNote(each, "output"));
}

/** A caller breaks when it may send less than before, or may receive more. */
function schemaNote({ path, effect, phrase }: SchemaDifference, side: "input" | "output"): ChangeNote {
  const breaks = effect === "removed" || effect === (side === "input" ? "narrowed" : "widened");
  const name = quote(path.join(".").replaceAll(".[]", "[]"));
  const subject = path.length === 0 ? side : `${side === "input" ? "parameter" : "output field"} ${name}`;
  return [effect === "changed" ? "review" : breaks ? "breaking" : "compatible", `changed: its ${subject} ${phrase}`];
}

function changesToProvider(before: Contract, after: Contract): ContractChange[] {
  const changes: ContractChange[] = [];
  const note = (impact: Impact, lead: string, names: readonly string[]): void => {
    if (names.length > 0) changes.push({ impact, message: `${lead}: ${list(names.map(quote))}.` });
  };
  const gained = (key: ListKey, from = before, to = after): string[] => {
    const had = new Set(from[key]);
    return (to[key] ?? []).filter((name) => !had.has(name)).sort();
  };
  const lost = (key: ListKey): string[] => gained(key, after, before);
  const remaining = byName(after);

  note("compatible", "New actions", gained("actions"));
  note("breaking", "Actions that are gone", lost("actions"));
  note("review", "New env keys", gained("env"));
  note("compatible", "Env keys that are gone", lost("env"));
  note("review", "New dependencies", gained("dependencies"));
  note("review", "Dependencies that are gone", lost("dependencies"));
  note("review", "Tools that are now malformed", gained("malformed"));
  note("compatible", "Tools that are no longer malformed", lost("malformed"));
  const existing = byName(before);
  const hidden = gained("invisible").filter((name) => existing.has(name));
  note("breaking", `Ravel no longer sees ${count(hidden.length, "tool")}`, hidden);
  for (const tool of lost("invisible").flatMap((name) => remaining.get(name) ?? [])) {
    const [impact] = arrival(tool);
    changes.push({ tool: tool.name, impact, message: `${quote(tool.name)} is now visible to Ravel.` });
  }
  if ((before.instructions ?? "") !== (after.instructions ?? "") || before.content !== after.content)
    changes.push({ impact: "review", message: "The instructions for the model changed." });
  return changes;
}

type ListKey = "actions" | "env" | "dependencies" | "malformed" | "invisible";
