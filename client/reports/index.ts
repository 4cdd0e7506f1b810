import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ACCESS, ACCESS_MARKDOWN } from "../../schemas/protocol/access";
import { GRAPH } from "../../schemas/protocol/graph";
import { registerAccessChanges } from "./access-changes";
import { accessPage } from "./access-page";
import { exportDefinitions } from "./export";
import { graphPage } from "./graph-page";
import { html } from "./html";
import { copyReport, ReportPanel } from "./panel";

export function registerReports(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const access = new ReportPanel(server, context, {
    id: "plugwright.access",
    title: "Tool Access",
    placeholder: "Filter by agent, tool or policy",
    render: async (filter, link) => accessPage(await server.sendRequest(ACCESS, { filter }), link),
    buttons: { "Copy All as Markdown": async () => copyReport(await server.sendRequest(ACCESS_MARKDOWN)) },
  });
  const graph = new ReportPanel(server, context, {
    id: "plugwright.graph",
    title: "Dependency Graph",
    placeholder: "Filter by id",
    toolbar: html`<label><input type="checkbox" id="fit" /> Fit to width</label>`,
    render: async (filter, link) => graphPage(await server.sendRequest(GRAPH, { filter }), link),
  });
  return [
    access,
    graph,
    ...registerAccessChanges(server, context),
    vscode.commands.registerCommand("plugwright.showAccess", () => access.show()),
    vscode.commands.registerCommand("plugwright.showGraph", () => graph.show()),
    vscode.commands.registerCommand("plugwright.export", () => exportDefinitions(server, context.workspaceState)),
  ];
}
