/** The access report as a table, which the command line and the editor both show. */

export const ACCESS_COLUMNS = ["Tool", "From", "Policy", "Why", "Action", "Safety", "Verdict"] as const;
export const DEFINITION_COLUMNS = ["Tool", "From", "Approval", "Safety", "Verdict"] as const;

export interface AccessCell<Place> {
  /** One line of plain text. */
  readonly text: string;
  readonly at?: Place;
  readonly isAlarming?: boolean;
  /** Further lines, shown below the text. */
  readonly details?: readonly AccessCell<Place>[];
}

export interface AccessTable<Place> {
  /** The heading: the agent, or the definition, that has these tools. */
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
}
