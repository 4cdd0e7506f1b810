/** The format in which `known/` says what the calls into a package do. */
import type { Effect } from "../../readers/facts/code";

export interface PackageFile {
  /** How a message names what the package reaches: "Stripe", "a database". */
  readonly title: string;
  /** The packages that it covers. `*` stands for any text: `@aws-sdk/client-*`. */
  readonly packages: readonly string[];
  /** The releases that `npm run check:packages` installs, to hold this file against them. */
  readonly checkedWith?: Readonly<Record<string, string>>;
  /** The first row that matches a call decides. A call that no row matches is judged by its name. */
  readonly rows: readonly PackageRow[];
}

export interface PackageRow {
  readonly does: Behaviour;
  /**
   * Patterns for the end of a call's path, as `call-path.ts` describes: `refunds.create`, `*.list*`, `^createClient`,
   * `from.**.{eq,order}`.
   */
  readonly calls: readonly string[];
  /** For `read`, `write` and `destructive`, a verb phrase to use in messages: "sends mail". */
  readonly summary?: string;
  /** For `write`, `may-write` and `destructive`, what the call touches, if that is not an outside system. */
  readonly scope?: Effect["scope"];
  /** For `runs-wrapped`, the keys under which the wrapper finds the function, if it is not an argument itself. */
  readonly keys?: readonly string[];
  /** For `subprocess`, the program that gets the arguments, if the call does not name it. */
  readonly program?: string;
  /** The call does nothing if the client was made with one of these options set. */
  readonly unlessOptions?: readonly string[];
  /** For `read` and `harmless`: the call writes after all if it, or its client, is given one of these options. */
  readonly writesWith?: { readonly options: readonly string[]; readonly of: "call" | "client" };
  /** The call changes none of its arguments, so a list of tools that it is given stays known. */
  readonly isPure?: boolean;
}

export type Behaviour = Classification | ByArguments | FileOperation | Computation;

/** The path alone tells. What a `read`, `write` or `destructive` call gives back is data, unless a row says more. */
export type Classification =
  /** It reaches nothing outside the process. It may run the functions that it is given. */
  | "harmless"
  | "read"
  | "write"
  | "destructive"
  /** It runs something that may write, such as a script or a stored procedure: a warning, and no proof. */
  | "may-write"
  /** Nothing can be told from the call, not even by its name. */
  | "unread";

/** The arguments tell. */
export type ByArguments =
  /** Takes `(url, options)` or `(options)`, where the options may name a `method`. */
  | "http-request"
  /** Its name is the HTTP method, and it takes a URL first. The body is the second argument, or inside it. */
  | "http-verb"
  /** Takes a route such as "DELETE /repos/{repo}", options with a `method`, or one of the client's own methods. */
  | "http-route"
  /** Takes a GraphQL document, as an argument or under the key `document`, `query` or `mutation`. */
  | "graphql"
  /** Takes SQL first: text, a tagged template, or an object with `text`, `sql` or `query`. */
  | "sql"
  /** The same, but only as a template tag: any other call builds a piece of a query. */
  | "sql-tag"
  /** Runs the SQL that was given to the nearest earlier call that got text, as in `prepare(sql).run()`. */
  | "sql-prepared"
  /** Takes a piece of SQL that another call runs: text as it is, or a tagged template whose values are bound. */
  | "sql-piece"
  /** Takes what follows `PRAGMA`. */
  | "sql-pragma"
  /** Takes the text of a program, as `eval` does. */
  | "runs-code"
  /** Takes a Cypher query first. */
  | "cypher"
  /** Takes a MongoDB pipeline, which reads unless it has an `$out` or `$merge` stage. */
  | "aggregation"
  /** Takes a command object. The rows of that object's package judge its class, as if it were called. */
  | "command-object"
  /** Takes the name of a method, or a list that starts with one. These rows judge that name, in either letter case. */
  | "method-by-name"
  | "subprocess";

/** On the machine's own disk. The path comes first, and for a copy or a move the target second. */
export type FileOperation =
  "reads-file" | "writes-file" | "removes-file" | "copies-file" | "moves-file" | "opens-file" | "makes-folder";

/** Harmless, and the evaluator follows what it gives back. */
export type Computation =
  /** Gives back its first argument, as `tool()` and `promisify()` do. */
  | "returns-argument"
  /** Gives back the text of its template or its first argument, as `gql` does. */
  | "returns-text"
  /** Runs the function that it is given, and gives back its result, as a retry, a lock or a transaction does. */
  | "runs-callback"
  /** Keeps the function that it is given for later. To call what it gives back runs that function. */
  | "keeps-callback"
  /** Runs the function that an earlier call in the path kept, as a tool's `invoke` does. */
  | "runs-wrapped"
  | "adds-listener"
  | "emits-event"
  /** Gives back its arguments in another form, as a deep merge does. */
  | "reshapes-data"
  | "joins-paths"
  | "makes-scratch-folder"
  | "names-temporary-folder"
  | "builds-schema"
  | "parses-by-schema";
