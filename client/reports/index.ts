import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";
import type { AccessView } from "../../schemas/access-table";
import { ACCESS, ACCESS_MARKDOWN } from "../../schemas/protocol/access";
import { GRAPH, type GraphView } from "../../schemas/protocol/graph";
import { onDidCheck } from "../checked";
import { accessPage } from "./access-page";
import { exportDefinitions } from "./export";
import { graphPage } from "./graph-page";
import { html } from "./html";
import { ReportPanel } from "./panel";

export function registerReports(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const media = vscode.Uri.joinPath(context.extensionUri, "media");
  const access = new ReportPanel<AccessView<Location>>(server, media, {
    title: "Tool Access",
    request: ACCESS,
    placeholder: "Filter by agent, tool or policy",
    toolbar: html`<button>Copy All as Markdown</button>`,
    render: accessPage,
    onButton: async () => {
      await vscode.env.clipboard.writeText(await server.sendRequest(ACCESS_MARKDOWN));
      vscode.window.setStatusBarMessage("Copied the access report as Markdown.", 4000);
    },
  });
  const graph = new ReportPanel<GraphView<Location>>(server, media, {
    title: "Dependency Graph",
    request: GRAPH,
    placeholder: "Filter by id",
    toolbar: html`<label><input type="checkbox" id="fit" /> Fit to width</label>`,
    render: graphPage,
  });
  return [
    access,
    graph,
    onDidCheck(server, () => {
      access.refresh();
      graph.refresh();
    }),
    vscode.commands.registerCommand("plugwright.showAccess", () => access.show()),
    vscode.commands.registerCommand("plugwright.showGraph", () => graph.show()),
    vscode.commands.registerCommand("plugwright.export", () => exportDefinitions(server, context.workspaceState)),
  ];
}
