/** The changes in words, one row for each cause: what the terminal, Markdown and the editor all show. */
import type { AccessCell, AccessTable } from "../../../schemas/access-table";
import { groupBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { capitalize, count, list } from "../../base/wording";
import { ANY_TOOL } from "../../model/definitions/tools";
import { type Labels, oneLine } from "../access-cells";
import { inertMarkdown, markdownTable } from "../markdown";
import type { AccessChange, Difference } from "./change";

export type CausePlace = Pick<Difference, "at" | "isInBase">;

export interface ChangeLabels extends Pick<Labels, "path"> {
  line(place: CausePlace): number;
}

const COLUMNS = ["Tool", "For", "Change", "Where"];
const HEADINGS = ["wider", "undecided", "not compared", "narrower", "other"] as const;
const MOST_AGENTS = 5;
const MOST_TOOLS = 20;
/** GitHub shows no job summary of over 1 MiB, and takes no comment of over 65,536 characters. */
const MOST_MARKDOWN_CHARACTERS = 60_000;

/** One table for each heading that has rows. */
export function changeTables(changes: readonly AccessChange[], labels: ChangeLabels): AccessTable<CausePlace>[] {
  const byHeading = groupBy(changes, ({ direction, isUndecided, isUnknown }) =>
    isUnknown ? "not compared" : isUndecided ? "undecided" : direction,
  );
  return HEADINGS.flatMap((heading) => {
    const causes = groupBy(byHeading.get(heading) ?? [], causeKey);
    const rows = [...causes.values()].map((group) => causeRow(group, labels));
    const agent = { text: capitalize(heading), isAlarming: heading !== "narrower" && heading !== "other" };
    return rows.length > 0 ? [{ agent, columns: COLUMNS, rows }] : [];
  });
}

function causeKey({ message, at, isInBase = false }: AccessChange): string {
  return `${isInBase} ${locationKey(at)} ${message}`;
}

function causeRow(group: readonly [AccessChange, ...AccessChange[]], labels: ChangeLabels): AccessCell<CausePlace>[] {
  const [{ message, at, isInBase }] = group;
  const place = { at, isInBase };
  // A long list is cut short, so the tools that can do harm come first.
  const byHazard = group.toSorted((a, b) => Number(!a.hazard) - Number(!b.hazard));
  const [{ server }] = group;
  const isOneServer = server !== undefined && group.every((each) => each.server === server && each.tool !== undefined);
  const isNamedOnce = isOneServer && group.some(({ tool }) => tool !== group[0].tool);
  const tools = [...new Set(byHazard.map((each) => toolText(isNamedOnce ? { ...each, server: undefined } : each)))];
  const owners = [...new Set(group.map((change) => ownerText(change, labels)))];
  return [
    { text: oneLine(list(tools.filter(Boolean), "and", MOST_TOOLS) + (isNamedOnce ? ` of ${server}` : "")) },
    { text: oneLine(list(owners, "and", MOST_AGENTS)) },
    { text: message, at: place },
    { text: oneLine(`${labels.path(at.path)}:${labels.line(place)}${isInBase ? " (base)" : ""}`), at: place },
  ];
}

function toolText({ tool, server, hazard }: AccessChange): string {
  if (tool === undefined) return server === undefined ? "" : `server ${server}`;
  const name = tool === ANY_TOOL ? "any unlisted tool" : tool;
  return `${name}${server === undefined ? "" : ` of ${server}`}${hazard === undefined ? "" : ` (${hazard})`}`;
}

function ownerText({ agent, definition }: AccessChange, labels: ChangeLabels): string {
  if (!agent) return definition === undefined ? "the project" : `definition ${definition}`;
  const folder = labels.path(agent.folder);
  return folder === "." ? "the root agent" : folder;
}

/** "2 wider, 1 narrower", by causes. */
export function changeSummary(tables: readonly AccessTable<CausePlace>[], base: string, isBaseEmpty: boolean): string {
  const totals = tables.map(({ agent, rows }) => `${rows.length} ${agent.text.toLowerCase()}`);
  const sentence =
    tables.length === 0 ? `No access changes since ${base}.` : `Access changes since ${base}: ${totals.join(", ")}.`;
  return oneLine(
    isBaseEmpty ? `${sentence} That commit has no team, definition or server here, so everything is new.` : sentence,
  );
}

export function changesMarkdown(tables: readonly AccessTable<CausePlace>[], summary: string): string {
  let room = MOST_MARKDOWN_CHARACTERS;
  const sections = tables.flatMap(({ agent, columns, rows }) => {
    const shown = rows
      .map((row) => row.map(({ text }) => inertMarkdown(text)))
      .filter((row) => (room -= row.join(" | ").length + 5) > 0);
    const left = rows.length - shown.length;
    return [
      `### ${agent.text}`,
      ...(shown.length > 0 ? [markdownTable(columns, shown)] : []),
      ...(left > 0
        ? [`${count(left, "more row")} did not fit. \`--format text\` and \`--format json\` list them all.`]
        : []),
    ];
  });
  return `${["## Access changes", inertMarkdown(summary), ...sections].join("\n\n")}\n`;
}
