import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";
import type { filterParamsSchema } from "../../schemas/protocol/common";
import type { ServerRequest } from "../../schemas/protocol/request";
import { type Html, html, type Linker } from "./html";
import { openPlace } from "./open";

export interface Page<View> {
  readonly title: string;
  readonly request: ServerRequest<typeof filterParamsSchema, View>;
  readonly placeholder: string;
  readonly toolbar: Html;
  readonly render: (view: View, link: Linker<Location>) => Html;
  /** Runs when a `button` of the toolbar is pressed. */
  readonly onButton?: () => Promise<void>;
}

/** From `media/report.js`. The first `filter` also says that the page has loaded. */
type Message = { type: "filter"; filter: string } | { type: "open"; link: number } | { type: "button" };

/** Lets a burst of typing pass before a page is drawn again. */
const DELAY_MS = 200;

/** One editor tab that shows a view of the workspace and keeps it current. */
export class ReportPanel<View> implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private filter = "";
  private places: readonly Location[] = [];
  private drawn: string | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: LanguageClient,
    private readonly media: vscode.Uri,
    private readonly page: Page<View>,
  ) {}

  show(): void {
    if (this.panel) {
      this.panel.reveal();
      return;
    }
    const options = { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [this.media] };
    const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const panel = (this.panel = vscode.window.createWebviewPanel(
      this.page.request.method,
      this.page.title,
      column,
      options,
    ));
    panel.iconPath = vscode.Uri.joinPath(this.media, "icon.png");
    panel.webview.html = this.shell(panel.webview).markup;
    panel.webview.onDidReceiveMessage((message: Message) => this.receive(message));
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
  }

  refresh(): void {
    clearTimeout(this.timer);
    if (this.panel?.visible) this.timer = setTimeout(() => void this.draw(), DELAY_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.panel?.dispose();
  }

  private async receive(message: Message): Promise<void> {
    if (message.type === "filter") {
      this.filter = message.filter;
      this.drawn = undefined;
      this.refresh();
      return;
    }
    if (message.type === "button") return this.page.onButton?.();
    const place = this.places[message.link];
    // The page stays in sight, so that the next click needs no trip back.
    const column = this.panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
    if (place) await openPlace(this.server, place, column);
  }

  private async draw(): Promise<void> {
    const { markup } = await this.content().catch(
      (error: unknown) => html`<p class="notice">This view cannot be drawn now. ${String(error)}</p>`,
    );
    if (markup !== this.drawn) await this.panel?.webview.postMessage((this.drawn = markup));
  }

  private async content(): Promise<Html> {
    const view = await this.server.sendRequest(this.page.request, { filter: this.filter });
    const places: Location[] = (this.places = []);
    return this.page.render(view, (at) => html`data-link="${places.push(at) - 1}" tabindex="0" role="link"`);
  }

  private shell(webview: vscode.Webview): Html {
    const { title, placeholder, toolbar } = this.page;
    const nonce = randomUUID();
    const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(this.media, name)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
    return html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${policy}" />
          <title>${title}</title>
          <link rel="stylesheet" href="${address("report.css")}" />
        </head>
        <body>
          <header><input type="search" placeholder="${placeholder}" aria-label="${placeholder}" />${toolbar}</header>
          <main></main>
          <script nonce="${nonce}" src="${address("report.js")}"></script>
        </body>
      </html>`;
  }
}
