/** The cells that an agent's table and a definition's table share. */
import type { AccessCell } from "../../schemas/access-table";
import type { Location } from "../base/location";
import { getOrAdd } from "../base/memo";
import { maskSecrets } from "../base/secrets";
import { printable } from "../base/wording";
import type { SafetyClass } from "../model/access/safety-class";
import { describeEffect, labelOfVerdict, qualifyEffect, vouchedReads } from "../model/access/verdict-words";
import type { CodeVerdict } from "../model/access/verdicts";

export type TableCell = AccessCell<Location>;

/** Words for a path and for a place in a file, as the reader knows them. */
export interface Labels {
  path(path: string): string;
  place(at: Location): string;
}

const SOURCES = { declared: " (declared)", hint: " (server's hint)", runtime: "", none: "" };

export function safetyCell({ class: level, source, field }: SafetyClass, isUngated: boolean): TableCell {
  const text = (level === "external" ? "external write" : level) + SOURCES[source];
  return { text: isUngated ? `${text}, runs without approval` : text, at: field?.at, isAlarming: isUngated };
}

/** Thousands of agents may share a tool. */
const verdictCells = new WeakMap<Labels, WeakMap<CodeVerdict, TableCell>>();

export function verdictCell(judged: CodeVerdict | undefined, labels: Labels): TableCell {
  const known = getOrAdd(verdictCells, labels, () => new WeakMap<CodeVerdict, TableCell>());
  return judged ? getOrAdd(known, judged, () => describeVerdict(judged, labels)) : { text: "" };
}

function describeVerdict(judged: CodeVerdict, labels: Labels): TableCell {
  const { verdict, effects, unread } = judged;
  const detail = (text: string, at: Location): TableCell => cell(`${text} at ${labels.place(at)}`, at);
  return {
    text: labelOfVerdict(judged),
    isAlarming: verdict === "contradicted",
    details: [
      ...[...effects, ...vouchedReads(judged)].map((effect) =>
        detail(`${describeEffect(effect)} (${qualifyEffect(effect)})`, effect.at),
      ),
      ...unread.map(({ message, at }) => detail(`not read: ${message}`, at)),
    ],
  };
}

export function cell(text: string, at?: Location): TableCell {
  return { text: oneLine(text), at };
}

/** Someone else's text, fit to show. */
export function oneLine(text: string): string {
  return printable(maskSecrets(text).replace(/\s/g, " "));
}
