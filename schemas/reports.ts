/** What the client and the server exchange for the access table, the dependency graph, export and the reminder. */
import type { DefinitionKind } from "./definition";

/** A request with `ViewParams`, answered with an `AccessView`. */
export const ACCESS = "plugwright/access";
/** A request, answered with the whole report as Markdown. */
export const ACCESS_MARKDOWN = "plugwright/accessMarkdown";
/** A request with `ViewParams`, answered with a `GraphView`. */
export const GRAPH = "plugwright/graph";
/** A request, answered with the root of each project that has definitions. */
export const EXPORTABLE = "plugwright/exportable";
/** A request with `ExportParams`, answered with an `ExportResult`. */
export const EXPORT = "plugwright/export";
/** A request with `{ uri }`: whether the file is a `plugin.ts` or a module that one loads. */
export const IS_PLUGIN_CODE = "plugwright/isPluginCode";

export interface ViewParams {
  /** Text to look for, in any letter case. */
  readonly filter: string;
}

export const ACCESS_COLUMNS = ["Tool", "From", "Policy", "Why", "Action", "Safety", "Verdict"] as const;

export interface AccessCell<Place> {
  /** One line of plain text. */
  readonly text: string;
  readonly at?: Place;
  readonly isAlarming?: boolean;
  /** Further lines, shown below the text. */
  readonly details?: readonly AccessCell<Place>[];
}

export interface AccessTable<Place> {
  readonly agent: AccessCell<Place>;
  readonly warning?: string;
  /** Each has a cell for each of `ACCESS_COLUMNS`. */
  readonly rows: readonly (readonly AccessCell<Place>[])[];
}

export interface AccessView<Place> {
  readonly tables: readonly AccessTable<Place>[];
  /** More rows match than a page can hold. */
  readonly isPartial: boolean;
}

export interface GraphNode<Place> {
  readonly id: string;
  /** `source` is a `plugin.ts`. Absent for an id that names nothing in the project. */
  readonly kind?: DefinitionKind | "source";
  readonly state: "active" | "disabled" | "deleted" | "missing" | "remote";
  readonly isOnCycle: boolean;
  readonly at: Place;
}

/** Its ends are indexes into the nodes. */
export interface GraphEdge<Place> {
  readonly from: number;
  readonly to: number;
  readonly isOnCycle: boolean;
  readonly at: Place;
}

export interface GraphView<Place> {
  readonly nodes: readonly GraphNode<Place>[];
  readonly edges: readonly GraphEdge<Place>[];
  /** How many nodes match, which may be more than a picture can hold. */
  readonly total: number;
  /** False while a file that cannot be parsed is left out. */
  readonly isComplete: boolean;
}

export interface ExportParams {
  /** The path of the project's root. */
  readonly project: string;
  /** The URI of the file that maps ids to UUIDs. */
  readonly ids?: string;
  readonly isNext: boolean;
}

export interface ExportProblem<Place> {
  readonly message: string;
  readonly at: Place;
  /** A fuller map of ids would mend it. */
  readonly needsUuid?: boolean;
}

/** With any problem there are no plugins. */
export interface ExportResult<Place> {
  /** Create bodies, dependencies first. */
  readonly plugins: readonly Record<string, unknown>[];
  /** The ids of the definitions that wait for a dependency to be created. */
  readonly waiting: readonly string[];
  readonly problems: readonly ExportProblem<Place>[];
}
