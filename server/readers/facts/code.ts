/** What evaluating a `plugin.ts` reveals. Plain data: nothing here needs TypeScript's parser to be loaded. */
import type { TargetScope } from "../../../schemas/safety";
import type { DeclaredEffects, DeclaredRoutes, EnvSecrecy } from "../../../schemas/settings";
import type { Located, Location } from "../../base/location";
import type { Document, TextFile } from "../document";
import type { ExposedSecret, UnsafeInput } from "./flows";
import type { Safety } from "../safety";
import type { Syntax } from "../syntax";

/** Evaluates the plugin at `path`. */
export type PluginReader = (path: string, inputs: PluginInputs) => PluginFacts;

/** All that the evaluation of a plugin may ask about its project. */
export interface PluginInputs {
  readonly readFile: (path: string) => TextFile | undefined;
  /** The names of the folders in a folder. */
  readonly foldersIn: (folder: string) => readonly string[];
  readonly realPath: (path: string) => string;
  readonly declared: ProjectDeclarations;
}

/** What `plugwright.json` says about calls into packages, requests and variables. */
export interface ProjectDeclarations {
  readonly effects: DeclaredEffects;
  readonly routes: DeclaredRoutes;
  readonly env: Readonly<Record<string, EnvSecrecy>>;
}

/** What a plugin and an MCP server have in common. */
export interface CodeFacts extends Document {
  /** Its own file and the local modules that it loads. */
  readonly modules: readonly string[];
  readonly silences: readonly Silence[];
  /** Does a piece of the work that precedes the first handler, for a caller that pauses. It tells whether there is more. */
  readonly prepareHandlers: () => boolean;
  /** The syntax of one of its modules, for an edit. It comes with the facts because the parser is loaded by then. */
  readonly outline: (module: TextFile) => Syntax;
  /** Follows every handler, and loads the code once more. */
  readonly outsideTools: () => OutsideTools;
}

export interface OutsideTools {
  /** What it does while it loads. */
  readonly atLoad: CallFacts;
  /** What its resources, prompts and listeners do. */
  readonly callbacks: readonly CallFacts[];
  /** The packages that it imports only to have them run. */
  readonly importedForEffect: readonly Located<string>[];
  /** The calls in the functions that none of these, and no handler, was seen to run. */
  readonly unfollowedCalls: readonly Located<string>[];
}

/** The calls by which some code reaches outside its process. */
export interface CallFacts {
  readonly effects: readonly Effect[];
  /** The calls that only read, and those that a comment says so of. */
  readonly reads: readonly Effect[];
  /** As much as is known of each call that was not read. */
  readonly unreadCalls: readonly Effect[];
  /** It may run functions of the project that it was not seen to run. */
  readonly hasLostTrack: boolean;
  /** The packages that make these calls. */
  readonly packages: readonly string[];
}

export interface PluginFacts extends CodeFacts {
  /** The plugin's name where there is one; else its export, or the start of the file. */
  readonly anchor: Location;
  /** The object literal that is the plugin. */
  readonly literal: Location | undefined;
  readonly name: NameInCode | undefined;
  readonly tools: Listing<ToolFacts>;
  readonly actions: Listing<ActionFacts>;
  readonly env: Listing<Located<string>>;
  readonly dependencies: Listing<NameInCode>;
  /** The default for its tools. */
  readonly safety: Safety;
  /** The key `actions`, when its value is the website's map and not an array. */
  readonly actionsMap: Location | undefined;
  /** Why Ravel's loader would skip the plugin. */
  readonly loadFaults: readonly LoadFault[];
  /** The first import that only the `paths` or `baseUrl` of a `tsconfig.json` resolve. */
  readonly aliasedImport?: Located<string> & { readonly tsconfig: string };
  readonly gaps: readonly Gap[];
}

/** A string in code, located where it is used. */
export interface NameInCode extends Located<string> {
  /** The literal that spells it, which may be a constant's. Absent when it is computed. */
  readonly spelling?: Location;
}

export interface Listing<T> {
  readonly items: readonly T[];
  /** False when a run might reveal more. */
  readonly isComplete: boolean;
  /** The array or object literal that holds the items. */
  readonly literal: Location | undefined;
}

export interface Note {
  readonly at: Location;
  readonly message: string;
}

/** A part of a plugin that could not be known. */
export interface Gap {
  readonly at: Location;
  readonly part: "plugin" | "tools" | "actions";
  /** The limit that stopped the evaluation, as a verb phrase. Without one, only a run would reveal the part. */
  readonly limit?: string;
  /** The package that supplies the part, if one does. */
  readonly package?: string;
}

/** Its message completes "Ravel skips this plugin: …". */
export interface LoadFault extends Note {
  /** The named export that was probably meant as the default one. */
  readonly missingDefault?: string;
  /** A later release of Ravel may not have this fault. */
  readonly isOfKnownReleases?: boolean;
  /** The member that the tool or action lacks altogether. */
  readonly missingKey?: string;
}

/** A comment that silences rules on one line. */
export interface Silence {
  readonly line: Location;
  /** Empty for every rule. */
  readonly codes: readonly string[];
}

export interface ActionFacts {
  /** Located where this item gets its name, which for a factory's item is the call. */
  readonly name: Located<string>;
  /** The string literal or key that spells the whole name. Absent when the name is computed. */
  readonly spelling: Location | undefined;
  /** The object literal that is the item. */
  readonly literal: Location | undefined;
  /** Absent when the handler is missing or not known. Its code is followed when this is first read. */
  readonly handler: HandlerFacts | undefined;
}

export interface ToolFacts extends ActionFacts {
  readonly description: Located<string> | undefined;
  readonly schema: SchemaFacts;
  /** Merged with the plugin's default. */
  readonly safety: Safety;
  /** The tool's own `safety` value. */
  readonly safetyBlock: Location | undefined;
}

export interface SchemaFacts {
  readonly form: "shape" | "zod-object" | "zod-type" | "json-schema" | "unknown";
  readonly at: Location;
  readonly parameters: readonly Parameter[];
  /** What a JSON Schema says, as far as that is known. */
  readonly json?: unknown;
}

export interface Parameter {
  readonly name: string;
  readonly type: string;
  readonly isOptional: boolean;
  /** It has a `catch`, which replaces any value that it would refuse. */
  readonly isLenient: boolean;
  readonly description: string | undefined;
  /** What its schema does beyond checking the type. */
  readonly refinements: readonly ("bounds" | "default" | "transform")[];
  readonly at: Location;
  readonly accepts: AcceptedInput;
}

export interface AcceptedInput {
  /** A JSON Schema, which allows anything where the code was not understood. */
  readonly schema: Record<string, unknown>;
  /** A text for each further check, such as a `refine`. It changes when the check does. */
  readonly unreadChecks: readonly string[];
}

export type CodeIdentity = Location | string | readonly CodeIdentity[];

export interface HandlerFacts extends CallFacts {
  /** The head of the function. */
  readonly at: Location;
  /** Deeply equal for two handlers that are the same code over the same values. */
  readonly identity: CodeIdentity;
  /** The local functions that it runs, itself included. */
  readonly functions: readonly Location[];
  /** How far it ran, and the texts that it gave to unseen code and to memory. An edit that changes these changes what it does. */
  readonly trace: { readonly steps: number; readonly texts: readonly string[] };
  /** The exits at which it provably gives the runtime nothing, or an action no `ok`. */
  readonly badResults: readonly Located<"nothing" | "no-ok">[];
  /** It can only throw or, as an action, give `ok: false`. */
  readonly alwaysFails: boolean;
  /** Members of `ctx`, such as `env` or `memory.append`, that do not exist and are used with no guard. */
  readonly missingMembers: readonly Located<string>[];
  readonly memoryFaults: readonly MemoryFault[];
  readonly envReads: readonly EnvRead[];
  /** It hands `ctx.env` on, or reads it by a computed key. */
  readonly mayReadAnyEnv: boolean;
  /** The parameters and variables that it examines. */
  readonly checks: readonly Check[];
  readonly unsafeInputs: readonly UnsafeInput[];
  readonly exposedSecrets: readonly ExposedSecret[];
  /** The parameters that decide a request's host or a message's recipient, each at such a call. */
  readonly chosenDestinations: readonly Located<string>[];
  /** The code that was not read, and the calls that could go either way. */
  readonly unread: readonly UnreadCode[];
  /** It changes a variable or an object that outlasts the call. */
  readonly changesModuleState: boolean;
  /** The fields of its input that it uses with no schema having parsed them; `all` when it hands the input on. */
  readonly rawInput: readonly string[] | "all";
  /** What the schema accepts with which it parses its whole input itself. */
  readonly parsedInput: Located<AcceptedInput> | undefined;
}

/** The ways in which the author could say what a call does. */
export interface Settleable {
  readonly packageCall?: PackageCall;
  /** The entries of `routes` that together name it. */
  readonly routes?: readonly string[];
  /** The call on the way there that a `plugwright-read-only` comment would mark for this one alone. */
  readonly markAt?: Location;
  /** The model decides what the call does, so nobody can say that it only reads. */
  readonly runsInput?: boolean;
}

/** Its message is a noun phrase: "a call to acme.invoices.list". */
export interface UnreadCode extends Note, Settleable {
  /** A sentence on what would let the code be read, where no entry or comment is the way. */
  readonly advice?: string;
  /** The most that it can do, where that is known and raises no alarm. A declaration that covers this settles it. */
  readonly atMost?: Effect;
}

/** A call as an entry of `effects` in `plugwright.json` names it. */
export interface PackageCall {
  readonly package: string;
  readonly pattern: string;
  /** Its arguments pick the operation, so an entry would speak for other operations too. */
  readonly isGeneric?: boolean;
}

export interface MemoryFault {
  readonly kind: "org-write" | "string-scope" | "non-text";
  readonly method: string;
  /** The argument at fault; for `org-write`, the call. */
  readonly at: Location;
  readonly call: Location;
}

export interface EnvRead {
  readonly key: string;
  readonly at: Location;
  readonly source: "ctx" | "process";
  /** For each use with no fallback, the states of other keys in which the code gets there. */
  readonly neededWhen: readonly (readonly { readonly key: string; readonly isSet: boolean }[])[];
}

/** Something that code does outside its process, be it only to read. */
export interface Effect extends Settleable {
  readonly kind: "http" | "sql" | "file" | "process" | "code" | "memory" | "package";
  /** A method, an SQL verb, a file call, a program or a package's call. */
  readonly operation: string;
  /** A host and route, a table, a path, a key or a package. `*` is a part that is not known, and `${NAME}` a variable. */
  readonly target: string;
  /** Why it is believed: the code shows it, a package's description or a name tells, or the project says so. */
  readonly basis: "code" | "description" | "name" | "project" | "comment";
  /** The parameters that reach the call. */
  readonly inputs: readonly string[];
  /** The secret variables that do. */
  readonly secrets: readonly string[];
  /** What the code gives the call besides its target, as texts to compare: `dryRun: true`, an SQL statement. */
  readonly given: readonly string[];
  readonly intent: "read" | "write" | "destructive";
  readonly scope: Exclude<TargetScope, "assistant_thread">;
  /**
   * Short of proof, the call `may-read`, as a POST or a subprocess may; or only its `name` suggests a write; or it is
   * `incidental`, as a write to a log file is.
   */
  readonly evidence: "proof" | "may-read" | "name" | "incidental";
  /** A verb phrase, only to show: "sends an HTTP DELETE request". */
  readonly summary: string;
  readonly at: Location;
  /** The calls that lead to it, from the handler down. A long path keeps its two ends. */
  readonly path: readonly Note[];
}

/** Among an effect's `given`, those that only ever make it wider. */
export const GIVEN = {
  recursive: "recursive: true",
  rawPath: "a raw parameter in its path",
  plainHttp: "http://",
} as const;

export interface Check {
  readonly kind: "parameter" | "variable";
  readonly name: string;
  /** The handler throws or returns on it. */
  readonly mayRefuse: boolean;
  /** The limits, patterns and lists that it is held against. */
  readonly against: readonly string[];
  readonly at: Location;
}
