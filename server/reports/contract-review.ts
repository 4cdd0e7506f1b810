/** A contract's changes as a reviewer sees them: two documents for the editor's diff, and lines for a terminal. */
import type { Contract } from "../../schemas/lock";
import type { Review } from "../../schemas/protocol/sync";
import type { ContractChange, PendingContract } from "../../schemas/runs";
import { groupBy } from "../base/collections";
import { count, printable } from "../base/wording";
import { tallyOf } from "../model/contracts/contract-diff";
import { yaml } from "./yaml";

const MOST_VALUE_LINES = 60;

/**
 * One section for each changed tool, the gravest first. Both sides have the same headings, so that the diff never
 * matches the lines of one tool with those of another. YAML, because a description reads better there than in JSON.
 */
export function reviewOf(accepted: Contract, { contract, changes, digest }: PendingContract): Review {
  const sections = groupBy(changes, ({ tool }) => tool);
  const unchanged = contract.tools.filter(({ name }) => !sections.has(name)).length;
  const side = (shown: Contract, isPending: boolean): string => {
    const texts = [...sections].map(([tool, own], index) => {
      const heading = `# ===== ${index + 1} of ${sections.size} `.padEnd(40, "=");
      const notes = isPending ? own.map(({ impact, message }) => `# ${impact}: ${message.replace(/\s/g, " ")}\n`) : [];
      return `${heading}\n${notes.join("")}${sectionOf(shown, tool)}`;
    });
    const footer = unchanged > 0 ? [`# Not shown: ${count(unchanged, "tool")} with no change.\n`] : [];
    return visible([...texts, ...footer].join("\n"));
  };
  return {
    accepted: side(accepted, false),
    pending: side(contract, true),
    digest,
    summary: `${count(changes.length, "change")}: ${tallyOf(changes)}`,
  };
}

/** The definitions of one tool, or with no tool the rest of the contract. */
function sectionOf({ tools, ...rest }: Contract, tool: string | undefined): string {
  const values = tools.flatMap(({ name, ...definition }): object[] => (name === tool ? [{ [name]: definition }] : []));
  const shown = tool === undefined && JSON.stringify(rest) !== "{}" ? [rest] : values;
  return shown.map((value) => yaml([], value, true)).join("");
}

/** The old value after "-" and the new one after "+". Lines that two texts start or end with are left out. */
export function valueLines({ before, after }: ContractChange): string[] {
  if (before === undefined && after === undefined) return [];
  let [old, current] = [linesOf(before), linesOf(after)];
  if (typeof before === "string" && typeof after === "string") {
    const start = sharedLength(old, current);
    const end = sharedLength(old.slice(start).reverse(), current.slice(start).reverse());
    [old, current] = [old.slice(start, old.length - end), current.slice(start, current.length - end)];
  }
  return [...marked("-", old), ...marked("+", current)];
}

/** Stops short of either's last line, so that each side keeps one. */
function sharedLength(one: readonly string[], other: readonly string[]): number {
  return one.findIndex((line, index) => line !== other[index] || index >= Math.min(one.length, other.length) - 1);
}

function linesOf(value: unknown): string[] {
  if (value === undefined) return ["(none)"];
  if (typeof value === "object" && value !== null) return yaml([], value).trimEnd().split("\n");
  const isPlain = typeof value === "string" && value !== "" && value.trim() === value;
  return isPlain ? value.split(/\r?\n/) : [JSON.stringify(value)];
}

function marked(mark: string, lines: readonly string[]): string[] {
  const rest = lines.length - MOST_VALUE_LINES;
  const more = rest > 0 ? [`… ${count(rest, "more line")}. \`--format json\` gives the whole value.`] : [];
  return [...lines.slice(0, MOST_VALUE_LINES), ...more].map((line) => `${mark} ${visible(line)}`);
}

/** A model reads the characters that a screen does not show, so a reviewer must see them too. */
function visible(text: string): string {
  return printable(text.replace(/\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`));
}
