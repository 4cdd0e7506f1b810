import { type CodeAction, CodeActionKind, type CodeActionParams } from "vscode-languageserver/node";
import { type CursorPlace, PLACE_CURSOR } from "../../schemas/protocol/editing";
import { type Location, uniqueBy } from "../engine";
import { applyEdits, difference, failedCallsAt, type Fix, quickFixesAt, rewritesAt, settle } from "../engine/editing";
import { diagnosticOf } from "./diagnostics";
import type { Service, Session } from "./session";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.plugwright`;
const REPEATS = {
  "plugwright.debugProposal": "Debug the failed call, without its writes",
  "plugwright.saveProposal": "Save the failed call as a test",
};

export const serveCodeActions: Service = (session) => {
  const answer = session.quietly((params: CodeActionParams) => codeActions(session, params));
  // An editor asks at each move of the cursor. To find every finding here and now would keep other requests waiting.
  session.connection.onCodeAction(async (params, token) => {
    const versionOf = (): number | undefined => session.documents.get(params.textDocument.uri)?.version;
    const asked = versionOf();
    await session.checking.finished();
    return token.isCancellationRequested || versionOf() !== asked ? [] : answer(params);
  });
  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];
  // An editor that knows only commands could apply none of these.
  const takesEdits = session.params.capabilities.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
  return takesEdits ? { codeActionProvider: { codeActionKinds } } : {};
};

function codeActions(session: Session, { textDocument, range, context: { only } }: CodeActionParams): CodeAction[] {
  const [from, to] = [range.start, range.end].map((position) => session.cursorAt({ textDocument, position }));
  if (!from || !to) return [];
  const at = { path: from.file.path, start: from.offset, end: to.offset };
  const isNamed = (kind: string): boolean => only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? false;
  const fixes = !only || isNamed(CodeActionKind.QuickFix) ? [...repeats(session, at), ...quickFixes(session, at)] : [];
  const others = !only || isNamed(CodeActionKind.RefactorRewrite) ? rewrites(session, at) : [];
  return [
    ...fixes,
    ...others.filter(({ title }) => !fixes.some((fix) => fix.title === title)),
    ...(isNamed(FIX_ALL) ? fixAll(session, at.path) : []),
  ];
}

function quickFixes(session: Session, at: Location): CodeAction[] {
  const actions = quickFixesAt(session.engine, at)
    .filter(({ fix }) => canApply(session, fix))
    .map(({ finding, fix }) => ({
      ...actionOf(session, CodeActionKind.QuickFix, fix),
      diagnostics: [diagnosticOf(session, finding)],
      isPreferred: fix.isSafe,
    }));
  return uniqueBy(actions, ({ edit }) => JSON.stringify(edit));
}

function repeats(session: Session, at: Location): CodeAction[] {
  return (session.options.hasCommands ? failedCallsAt(session.engine, at) : []).flatMap(({ finding, target }) =>
    Object.entries(REPEATS).map(([command, title]) => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticOf(session, finding)],
      command: { title, command, arguments: [target] },
    })),
  );
}

function rewrites(session: Session, at: Location): CodeAction[] {
  return rewritesAt(session.engine, at)
    .filter((fix) => canApply(session, fix))
    .map((fix) => actionOf(session, CodeActionKind.RefactorRewrite, fix));
}

/** The passes run on the engine's copy of the buffer, which is put back before anything else can read it. */
function fixAll(session: Session, path: string): CodeAction[] {
  const { engine } = session;
  const read = (): string => engine.files.read(path)?.text ?? "";
  const before = read();
  let after: string;
  try {
    const fixes = (): Fix[] =>
      engine
        .findings()
        .flatMap((finding) => (finding.at.path === path ? (finding.fixes?.() ?? []) : []))
        .filter(({ edits }) => edits.every(({ at }) => at.path === path));
    settle(fixes, ({ edits }) => engine.files.setBuffer(path, applyEdits(read(), edits)));
  } finally {
    after = read();
    if (session.openDocuments.has(path)) engine.files.setBuffer(path, before);
    else engine.files.closeBuffer(path);
  }
  const edits = difference(path, before, after);
  return edits.length > 0 ? [actionOf(session, FIX_ALL, { title: "Apply all safe Plugwright fixes", edits })] : [];
}

function canApply({ params }: Session, { creates = [] }: Fix): boolean {
  return creates.length === 0 || !!params.capabilities.workspace?.workspaceEdit?.resourceOperations?.includes("create");
}

function actionOf(session: Session, kind: string, { title, ...change }: Omit<Fix, "isSafe">): CodeAction {
  const { cursor } = change;
  const place: CursorPlace | undefined = cursor && { uri: session.uriOf(cursor.path), before: cursor.before };
  const command =
    place && session.options.hasCommands ? { title, command: PLACE_CURSOR, arguments: [place] } : undefined;
  return { title, kind, edit: session.workspaceEdit(change), command };
}
