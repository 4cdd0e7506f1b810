import { type CodeAction, CodeActionKind, type CodeActionParams } from "vscode-languageserver/node";
import { uniqueBy } from "../base/collections";
import type { Location } from "../base/location";
import type { Fix } from "../edits/change";
import { safetyActionsAt } from "../edits/fixes/safety";
import { silence } from "../edits/fixes/silence";
import { difference, settle } from "../edits/settle";
import type { Project } from "../model/team/project";
import type { Finding } from "../rules/support/rule";
import { diagnosticOf } from "./diagnostics";
import type { Service, Session } from "./session";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.plugwright`;
/** A wide selection is no request for a fix of everything in it. */
const MOST_FINDINGS = 25;

export const serveCodeActions: Service = (session) => {
  session.connection.onCodeAction(session.quietly((params: CodeActionParams) => codeActions(session, params)));
  return {
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL] },
  };
};

function codeActions(session: Session, { textDocument, range, context: { only } }: CodeActionParams): CodeAction[] {
  const [from, to] = [range.start, range.end].map((position) => session.cursorAt({ textDocument, position }));
  if (!from || !to) return [];
  const at = { path: from.file.path, start: from.offset, end: to.offset };
  const isNamed = (kind: string): boolean => only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? false;
  return [
    ...(!only || isNamed(CodeActionKind.QuickFix) ? quickFixes(session, at) : []),
    ...(!only || isNamed(CodeActionKind.RefactorRewrite) ? rewrites(session, at) : []),
    ...(isNamed(FIX_ALL) ? fixAll(session, at.path) : []),
  ];
}

function quickFixes(session: Session, { path, start, end }: Location): CodeAction[] {
  const { engine } = session;
  const action = (finding: Finding, fix: Fix): CodeAction => ({
    ...actionOf(session, CodeActionKind.QuickFix, fix),
    diagnostics: [diagnosticOf(session, finding)],
    isPreferred: fix.isSafe,
  });
  const found = engine
    .projects()
    .flatMap((project): [Project, Finding][] =>
      engine
        .findingsIn(project)
        .filter(({ at }) => at.path === path && at.start <= end && start <= at.end)
        .map((finding) => [project, finding]),
    )
    .slice(0, MOST_FINDINGS);
  const actions = [
    ...found.flatMap(([, finding]) => finding.fixes?.().map((fix) => action(finding, fix)) ?? []),
    ...found
      .filter(([, { code }]) => code !== "syntax")
      .flatMap(([project, finding]) => silence(project, finding.code, finding.at).map((fix) => action(finding, fix))),
  ];
  return uniqueBy(actions, ({ edit }) => JSON.stringify(edit));
}

function rewrites(session: Session, at: Location): CodeAction[] {
  const role = session.engine.placeOf(at.path)?.role;
  const plugin = role?.kind === "source" ? role.plugins.find(({ facts }) => !facts.isBroken) : undefined;
  return (plugin ? safetyActionsAt(plugin, at) : []).map((fix) =>
    actionOf(session, CodeActionKind.RefactorRewrite, fix),
  );
}

/** The passes run on the engine's copy of the buffer, which is put back before anything else can read it. */
function fixAll(session: Session, path: string): CodeAction[] {
  const { engine } = session;
  const read = (): string => engine.files.read(path)?.text ?? "";
  const before = read();
  let after: string;
  try {
    settle({
      fixes: () =>
        engine
          .findings()
          .flatMap(({ at, fixes }) => (at.path === path && fixes?.()) || [])
          .filter(({ edits }) => edits.every(({ at }) => at.path === path)),
      read,
      write: (_, text) => engine.files.setBuffer(path, text),
    });
  } finally {
    after = read();
    if (session.openDocuments.has(path)) engine.files.setBuffer(path, before);
    else engine.files.closeBuffer(path);
  }
  const edits = difference(path, before, after);
  return edits.length > 0 ? [actionOf(session, FIX_ALL, { title: "Apply all safe Plugwright fixes", edits })] : [];
}

function actionOf(session: Session, kind: string, { title, ...change }: Omit<Fix, "isSafe">): CodeAction {
  return { title, kind, edit: session.workspaceEdit(change) };
}
