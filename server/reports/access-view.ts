import type { AccessCell, AccessTable, AccessView } from "../../schemas/access-table";

/** The page is drawn again after each edit, so it ends after about this many lines. */
const MOST_LINES = 1000;

/** The rows in which each word of the filter occurs, in a cell or in the table's heading. */
export function accessView<Place>(all: Iterable<AccessTable<Place>>, filter: string): AccessView<Place> {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  const matches = (cells: readonly AccessCell<Place>[]): boolean =>
    words.every((word) => cells.some((cell) => holds(cell, word)));
  const tables: AccessTable<Place>[] = [];
  let size = 0;
  for (const table of all) {
    const rows = table.rows.filter((row) => matches([table.agent, ...row]));
    if (rows.length === 0 && !matches([table.agent])) continue;
    if (size >= MOST_LINES) return { tables, isPartial: true };
    tables.push({ ...table, rows: rows.slice(0, MOST_LINES) });
    if (rows.length > MOST_LINES) return { tables, isPartial: true };
    size += rows.length + rows.flat().flatMap(({ details = [] }) => details).length + 1;
  }
  return { tables, isPartial: false };
}

function holds({ text, details = [] }: AccessCell<unknown>, word: string): boolean {
  return text.toLowerCase().includes(word) || details.some((detail) => holds(detail, word));
}
