/** Where a handler's parameters and secrets go. */
import type { Location } from "../../base/location";
import type { Note } from "./code";

/** A place where text does more than stand for a value. */
export type Sink = "shell" | "sql" | "code" | "path" | "host";

/** A parameter that reaches a sink with nothing done to make it safe there. */
export interface UnsafeInput {
  readonly sink: Sink;
  /** `*` for the input as a whole. */
  readonly parameter: string;
  /** It is the whole command, statement, program or address, and not a piece of one. */
  readonly isWhole: boolean;
  /** The secret variables that go along, for a host. */
  readonly secrets: readonly string[];
  /** The call. */
  readonly at: Location;
  /** From where the parameter is read up to the call. Each message is a verb phrase. */
  readonly way: readonly Note[];
  /** The same call in a form that is safe, where one follows from the code. */
  readonly rewrite?: readonly { readonly at: Location; readonly text: string }[];
}

/** A secret variable whose value a handler gives back or throws. */
export interface ExposedSecret {
  /** `*` for all variables at once. */
  readonly variable: string;
  readonly exit: "result" | "error";
  readonly at: Location;
  readonly way: readonly Note[];
}
