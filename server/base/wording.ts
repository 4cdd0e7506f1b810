import { distance } from "fastest-levenshtein";

const LONGEST_QUOTE = 80;

/** Quotes a user's or a server's text for a message: one line, bounded, with control characters escaped. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return printable(JSON.stringify(short));
}

/** Replaces the characters that would steer a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** "a, b and c", or "a, b, c and 4 more". */
export function list(items: readonly string[], conjunction: "and" | "or" = "and", most = 5): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1) ?? ""}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The candidate that `written` most likely misspells. Letter case and separators cost nothing. */
export function nearMiss(written: string, candidates: Iterable<string>): string | undefined {
  const fold = (name: string): string => name.toLowerCase().replace(/[-_.\s]/g, "");
  const target = fold(written);
  let best: string | undefined;
  let shortest = (target.length < 5 ? 1 : target.length < 12 ? 2 : 3) + 1;
  for (const candidate of candidates) {
    if (candidate === written || Math.abs(candidate.length - written.length) > 6) continue;
    const edits = distance(target, fold(candidate));
    if (edits < shortest) [best, shortest] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a message, with its leading space; empty when there is no suggestion. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? "" : ` Did you mean ${quote(suggestion)}?`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A parameter's type, as TypeScript spells it. */
export function unionType(members: readonly string[]): string {
  return [...new Set(members)].join(" | ") || "unknown";
}

export function arrayType(item: string): string {
  return item.includes(" | ") ? `(${item})[]` : `${item}[]`;
}
