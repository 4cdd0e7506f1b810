import type { Range, WorkspaceEdit } from "vscode-languageserver-protocol";

/** A command of the client. It inserts snippets at several places, whose tab stops are linked. */
export const INSERT_SNIPPETS = "plugwright.insertSnippets";

export interface SnippetInsertion {
  readonly uri: string;
  /** One that `isIndented` has its margins already. */
  readonly snippets: readonly { readonly range: Range; readonly snippet: string; readonly isIndented: boolean }[];
  readonly otherFiles: WorkspaceEdit;
}

/** A command of the client. After a fix, it puts the cursor before a text that the fix added. */
export const PLACE_CURSOR = "plugwright.placeCursor";

export interface CursorPlace {
  readonly uri: string;
  readonly before: string;
}
