import * as ts from "typescript";
import type { TextFile } from "../../readers/document";

export interface Parsed {
  readonly file: ts.SourceFile;
  readonly errors: readonly ts.DiagnosticWithLocation[];
}

/** Throws a RangeError on code that is nested too deeply for the parser. */
export function parse({ path, text }: Pick<TextFile, "path" | "text">): Parsed {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(path, text, options);
  adopt(file);
  // The public way to these needs a whole program.
  const { parseDiagnostics } = file as ts.SourceFile & { parseDiagnostics: readonly ts.DiagnosticWithLocation[] };
  return { file, errors: parseDiagnostics };
}

/** Sets `parent` throughout, faster than the parser's own option does. */
function adopt(parent: ts.Node): void {
  ts.forEachChild(parent, (node) => {
    (node as { parent: ts.Node }).parent = parent;
    adopt(node);
  });
}
