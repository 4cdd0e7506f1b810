/** The access report as a table, which the command line and the editor both show. */

export const ACCESS_COLUMNS = ["Tool", "From", "Policy", "Why", "Action", "Safety", "Verdict"] as const;
export const REACH_COLUMNS = ["What", "How", "When", "Through"] as const;
export const DEFINITION_COLUMNS = ["Tool", "From", "Approval", "Safety", "Verdict"] as const;
export const SERVER_COLUMNS = ["Tool", "Hints", "Verdict"] as const;

export interface AccessCell<Place> {
  /** One line of plain text. */
  readonly text: string;
  readonly at?: Place;
  readonly isAlarming?: boolean;
  /** Further lines, shown below the text. */
  readonly details?: readonly AccessCell<Place>[];
}

export interface AccessTable<Place> {
  /** The heading: the agent or definition that has these tools, or the direction of these changes. */
  readonly agent: AccessCell<Place>;
  readonly warning?: string;
  readonly columns: readonly string[];
  /** Each has a cell for each column. */
  readonly rows: readonly (readonly AccessCell<Place>[])[];
}

export interface AccessView<Place> {
  readonly tables: readonly AccessTable<Place>[];
  /** More rows match than a page can hold. */
  readonly isPartial: boolean;
  /** A sentence to show above the tables. */
  readonly summary?: string;
}

/** The same view, with each place in other terms. */
export function withPlaces<From, To>(view: AccessView<From>, convert: (at: From) => To): AccessView<To> {
  const cell = ({ at, details, ...rest }: AccessCell<From>): AccessCell<To> => ({
    ...rest,
    at: at === undefined ? undefined : convert(at),
    details: details?.map(cell),
  });
  const tables = view.tables.map((table) => ({
    ...table,
    agent: cell(table.agent),
    rows: table.rows.map((row) => row.map(cell)),
  }));
  return { ...view, tables };
}
