import { createConnection, type InitializeResult, ProposedFeatures } from "vscode-languageserver/node";
import { version } from "../../package.json";
import { serveAccess } from "./access";
import { serveAccessChanges } from "./access-changes";
import { serveCodeActions } from "./code-actions";
import { serveDiagnostics } from "./diagnostics";
import { serveExport } from "./export";
import { serveFiles } from "./files";
import { serveGraph } from "./graph";
import { serveLanguage } from "./language";
import { serveLifecycle } from "./lifecycle";
import { serveManual } from "./manual";
import { serveRemote } from "./remote";
import { serveReplay } from "./replay";
import { type Service, Session } from "./session";
import { serveSync } from "./sync";
import { serveTry } from "./try";
import { serveViews } from "./views";

const SERVICES: readonly Service[] = [
  serveFiles,
  serveDiagnostics,
  serveManual,
  serveLanguage,
  serveCodeActions,
  serveViews,
  serveGraph,
  serveSync,
  serveTry,
  serveReplay,
  serveLifecycle,
  serveAccess,
  serveAccessChanges,
  serveExport,
  serveRemote,
];

export function serve(): void {
  // The library picks its transport from the command line, and has no default.
  if (!process.argv.some((arg) => /^--(?:stdio|node-ipc|socket|pipe)/.test(arg))) process.argv.push("--stdio");
  const connection = createConnection(ProposedFeatures.all);
  connection.onInitialize((params): InitializeResult => {
    const session = new Session(connection, params);
    const capabilities = SERVICES.reduce((all, service) => ({ ...all, ...service(session) }), {});
    return { capabilities, serverInfo: { name: "Plugwright", version } };
  });
  connection.listen();
}
