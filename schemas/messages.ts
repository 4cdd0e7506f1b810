/** What the editor client and the language server say to each other beyond the standard protocol. */
import * as z from "zod";

/** The `initializationOptions`. Another editor sends none. */
export const clientOptionsSchema = z.object({
  /** The language ids in which the editor itself marks the syntax errors of open files. */
  builtInSyntax: z.array(z.string()).default([]),
  /** The client implements the `plugwright.*` commands. */
  hasCommands: z.boolean().default(false),
  /** Code may run and connections may open. */
  isTrusted: z.boolean().default(false),
});
export type ClientOptions = z.infer<typeof clientOptionsSchema>;

/** The one argument of a command. What it leaves open, the command asks for. */
export const targetSchema = z.object({
  /** A provider's id. */
  provider: z.string().optional(),
  /** The path of a project's root. */
  project: z.string().optional(),
  uri: z.string().optional(),
  tool: z.string().optional(),
  /** The path of an agent's folder. */
  agent: z.string().optional(),
});
export type Target = z.infer<typeof targetSchema>;

/** A request: publishes any findings that are due, then answers with a `Summary`. */
export const SUMMARY = "plugwright/summary";
/** A notification, with a `Summary`, after each check. */
export const CHECKED = "plugwright/checked";

export interface Summary {
  readonly teams: number;
  readonly definitions: number;
  readonly errors: number;
  readonly warnings: number;
}
