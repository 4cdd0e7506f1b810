/** What following one tool's call through a RevoEngine component reveals. */
import type { HandlerFacts, PluginInputs, PluginReader, UnreadCode } from "./code";
import type { ServerReader } from "./server";

/** Passed in, so that a front end can put off loading TypeScript's parser until there is code to read. */
export interface CodeReaders {
  readonly readPlugin: PluginReader;
  readonly readComponent: ComponentReader;
  readonly readServer: ServerReader;
}

export type ComponentReader = (call: ComponentCall, inputs: PluginInputs) => ComponentFacts;

export interface ComponentCall {
  /** The paths of the component's source files, in the order in which they run. */
  readonly elements: readonly string[];
  /** Undefined for a definition that is one tool, which answers for the whole component. */
  readonly entrypoint: string | undefined;
  /** The tool's fixed `inputs`. */
  readonly inputs: unknown;
  readonly inputSchema: unknown;
}

export interface ComponentFacts {
  /** Absent when no element could be followed. */
  readonly handler: HandlerFacts | undefined;
  readonly unread: readonly UnreadCode[];
}
