import { isDeepStrictEqual } from "node:util";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver/node";
import { CHECKED, type Summary, SUMMARY } from "../../schemas/protocol/checking";
import { type Finding, groupBy, sameItems } from "../engine";
import { ruleAddress } from "./manual";
import type { Service, Session } from "./session";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** What one file shows. */
interface Publication {
  readonly findings: readonly Finding[];
  readonly diagnostics: Diagnostic[];
}

/** Pushes findings, for closed files too. */
export const serveDiagnostics: Service = (session) => {
  const { connection, engine, openDocuments, options } = session;
  let published = new Map<string, Publication>();
  const edited = new Set<string>();

  const isMarkedByEditor = ({ isCommonSyntax, at }: Finding): boolean =>
    isCommonSyntax === true && options.builtInSyntax.includes(openDocuments.get(at.path)?.languageId ?? "");

  const publicationOf = (findings: readonly Finding[], last: Publication | undefined): Publication =>
    last && sameItems(last.findings, findings)
      ? last
      : { findings, diagnostics: findings.map((finding) => diagnosticOf(session, finding)) };

  function publish(findings: readonly Finding[], isComplete: boolean): void {
    const byFile = groupBy(
      findings.filter((finding) => !isMarkedByEditor(finding)),
      ({ at }) => at.path,
    );
    const current = new Map([...byFile].map(([path, inFile]) => [path, publicationOf(inFile, published.get(path))]));
    // An edited file of ours always gets an answer, and gets it last, so that a client knows that its version was checked.
    const due = [...new Set([...published.keys(), ...current.keys()])].filter(
      (path) => !isDeepStrictEqual(published.get(path)?.diagnostics, current.get(path)?.diagnostics),
    );
    const answered = [...edited].filter((path) => engine.placeOf(path));
    for (const path of [...due.filter((each) => !answered.includes(each)), ...answered]) {
      const version = openDocuments.get(path)?.version;
      void connection.sendDiagnostics({
        uri: session.uriOf(path),
        version,
        diagnostics: current.get(path)?.diagnostics ?? [],
      });
    }
    published = current;
    edited.clear();
    if (isComplete && options.hasCommands) void connection.sendNotification(CHECKED, summarize(session, findings));
  }

  session.onDidChange((path) => {
    if (path !== undefined) edited.add(path);
  });
  session.checking.onFindings(publish);
  connection.onRequest(SUMMARY, async () => {
    await session.checking.finished();
    return summarize(session, engine.findings());
  });
  return {};
};

export function diagnosticOf(session: Session, { code, severity, message, at, related }: Finding): Diagnostic {
  const takesLinks = session.params.capabilities.textDocument?.publishDiagnostics?.codeDescriptionSupport;
  return {
    source: "plugwright",
    code,
    codeDescription: takesLinks ? { href: ruleAddress(session, code) } : undefined,
    message,
    severity: SEVERITIES[severity],
    range: session.engine.rangeOf(at),
    relatedInformation: related?.map((note) => ({ message: note.message, location: session.locationOf(note.at) })),
  };
}

function summarize({ engine }: Session, findings: readonly Finding[]): Summary {
  const projects = engine.projects();
  return {
    teams: projects.flatMap((project) => project.teams).length,
    definitions: projects.flatMap((project) => project.layout.definitions).length,
    errors: findings.filter(({ severity }) => severity === "error").length,
    warnings: findings.filter(({ severity }) => severity === "warning").length,
  };
}
