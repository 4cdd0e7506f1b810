/** The things that code touches, by the names that a reviewer knows them by. */
import type { Effect } from "../../readers/facts/code";

export const PLACE_KINDS = ["host", "table", "path", "program", "package", "memory"] as const;

export interface Place {
  readonly kind: (typeof PLACE_KINDS)[number];
  /** `*` is a part that is not known, and `${NAME}` a variable. */
  readonly name: string;
}

/** Undefined for code that is run, or that was not read. */
export function placeOf({ kind, operation, target }: Effect): Place | undefined {
  switch (kind) {
    case "http":
      return { kind: "host", name: target.split("/")[0] || "*" };
    case "sql":
      return { kind: "table", name: target };
    case "file":
      return { kind: "path", name: target };
    case "process":
      return { kind: "program", name: operation };
    case "package":
      return target === "*" ? undefined : { kind, name: target };
    case "memory":
      return { kind, name: target };
    case "code":
      return undefined;
  }
}

/** It learns of a file, and gets none of its content. */
export function onlyLooks({ kind, intent, operation }: Effect): boolean {
  return kind === "file" && intent === "read" && /stat|access|exists|realpath|readlink|glob|dir/i.test(operation);
}

const UNKNOWN_PLACES: Readonly<Record<Place["kind"], string>> = {
  host: "a host that is not known",
  table: "a database",
  path: "a path that is not known",
  program: "a program that is not known",
  package: "a package",
  memory: "memory",
};

/** Where a call sends what it is given: "api.example", "the program git". */
export function describePlace(place: Place | undefined): string {
  if (!place) return "code that was not read";
  const { kind, name } = place;
  // A database's password does not go to any one table.
  if (name === "*" || kind === "table") return UNKNOWN_PLACES[kind];
  return kind === "host" ? name : `the ${kind === "memory" ? "memory key" : kind} ${name}`;
}
