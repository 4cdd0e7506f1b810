/** Show Dependency Graph. */
import type { Location } from "vscode-languageserver-protocol";
import type { DefinitionKind } from "../definition";
import { filterParamsSchema } from "./common";
import { ServerRequest } from "./request";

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

export const GRAPH = new ServerRequest<typeof filterParamsSchema, GraphView<Location>>(
  "plugwright/graph",
  filterParamsSchema,
);
