/** How a definition differs from its plugin on an instance. Each side is YAML, so that long text is compared by line. */
import { structuredPatch } from "diff";
import { stringify } from "yaml";
import type { DiffSides } from "../../schemas/protocol/remote";
import type { ChangedSide, FieldDifference, PluginStatus } from "../../schemas/remote";
import { printable, quote } from "../base/wording";

const CONTEXT_LINES = 3;
/** Past this, finding the shortest diff takes long, and both sides are shown whole. */
const MOST_EDITS = 2_000;
/** Text keeps the lines that its author gave it. */
const YAML_STYLE = { sortMapEntries: true, lineWidth: 0, aliasDuplicateObjects: false } as const;

export const SIDE_WORDS: Record<ChangedSide, string> = {
  here: "changed here",
  there: "changed there",
  both: "changed here and there",
  unknown: "differs",
};

export function diffSides({ id, state, differences, notes }: PluginStatus): DiffSides {
  if (state === "invalid") return { reason: `${quote(id)} cannot be compared until it is fixed. ${notes[0] ?? ""}` };
  if (differences.length === 0) return { reason: [`${quote(id)} has nothing to publish.`, ...notes].join(" ") };
  return { instance: sideText(differences, "instance"), file: sideText(differences, "file") };
}

function sideText(differences: readonly FieldDifference[], side: "instance" | "file"): string {
  const fields = differences.flatMap((each) => (each[side] === undefined ? [] : [[each.field, each[side]] as const]));
  return fields.length > 0 ? printable(stringify(Object.fromEntries(fields), YAML_STYLE)) : "";
}

/** A unified diff of each field, from the instance to the file. */
export function differenceLines({ differences }: PluginStatus): string[] {
  return differences.flatMap((difference) => {
    const [before, after] = [sideText([difference], "instance"), sideText([difference], "file")];
    const patch = structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES, maxEditLength: MOST_EDITS });
    const hunks = patch?.hunks.map(({ lines }) => lines) ?? [[...marked("-", before), ...marked("+", after)]];
    const heading = `@@ ${JSON.stringify(difference.field)}: ${SIDE_WORDS[difference.changed]} @@`;
    if (hunks.length === 0) return [heading, "    (The difference is in a credential, which is not shown.)"];
    return hunks.flatMap((lines) => [heading, ...lines.map((line) => `${line.charAt(0)}   ${line.slice(1)}`)]);
  });
}

function marked(mark: string, text: string): string[] {
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => mark + line);
}
