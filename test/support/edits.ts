import { existsSync } from "node:fs";
import path from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";

/** Applies a workspace edit to the disk, as an editor would on save, and returns the names of the files written. */
export async function applyEdit(server, { documentChanges }) {
  const texts = {};
  const shown = (name) => server.text(name).replace(/^\ufeff/, "");
  for (const { kind, uri, textDocument, edits } of documentChanges) {
    const name = server.nameOf(uri ?? textDocument.uri);
    if (kind === "create" && existsSync(path.join(server.root, name))) throw new Error(`${name} exists.`);
    if (kind === "create") texts[name] = "";
    else if (kind === "delete") await server.remove(name);
    else texts[name] = TextDocument.applyEdits(TextDocument.create("", "", 0, texts[name] ?? shown(name)), edits);
  }
  await server.write(texts);
  return Object.keys(texts).sort();
}
