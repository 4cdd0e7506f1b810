import type { AccessCell, AccessTable, AccessView } from "../../schemas/access-table";
import type { Location } from "../base/location";

/** The page is drawn again after each edit, so it takes no further table once it has this many rows. */
const MOST_ROWS = 1000;

/** The rows in which each word of the filter occurs, in a cell or in the table's heading. */
export function accessView(all: Iterable<AccessTable<Location>>, filter: string): AccessView<Location> {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  const matches = (cells: readonly AccessCell<Location>[]): boolean =>
    words.every((word) => cells.some((cell) => holds(cell, word)));
  const tables: AccessTable<Location>[] = [];
  let size = 0;
  for (const table of all) {
    const rows = table.rows.filter((row) => matches([table.agent, ...row]));
    if (rows.length === 0 && !matches([table.agent])) continue;
    if (size >= MOST_ROWS) return { tables, isPartial: true };
    tables.push({ ...table, rows });
    size += rows.length + rows.flat().flatMap(({ details = [] }) => details).length + 1;
  }
  return { tables, isPartial: false };
}

function holds({ text, details = [] }: AccessCell<Location>, word: string): boolean {
  return text.toLowerCase().includes(word) || details.some((detail) => holds(detail, word));
}
