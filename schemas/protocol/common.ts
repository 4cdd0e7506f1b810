/** What the messages of several features share. */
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
  /** The id of one of Ravel's proposals. */
  proposal: z.string().optional(),
});
export type Target = z.infer<typeof targetSchema>;

/** How a row looks. Every text is plain. */
export interface Appearance {
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A codicon's name. */
  readonly icon: string;
  readonly tone?: "good" | "warning" | "bad" | "muted";
}

/** One answer to a question that a `Target` leaves open. */
export interface PickerItem extends Appearance {
  readonly target: Target;
}

/** What a page with a search box sends. The text is looked for in any letter case. */
export const filterParamsSchema = z.object({ filter: z.string() });
