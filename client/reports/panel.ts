import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";
import { onDidCheck } from "../checked";
import { showError } from "../commands";
import { type Html, html, type Linker } from "./html";
import { openPlace } from "./open";

export interface Page {
  /** The view type. `package.json` names it among the activation events, so that the tab survives a reload. */
  readonly id: string;
  readonly title: string;
  readonly placeholder: string;
  readonly render: (filter: string, link: Linker<Location>) => Promise<Html>;
  /** By label. */
  readonly buttons?: Readonly<Record<string, () => Thenable<unknown>>>;
  /** Further controls, which the page's style sheet acts on. */
  readonly toolbar?: Html;
}

/** From `media/report.js`. The first `filter` also says that the page has loaded. */
type Message = { type: "filter"; filter: string } | { type: "open"; link: number } | { type: "button"; label: string };

/** Lets a burst of typing pass before a page is drawn again. */
const DELAY_MS = 200;

/** One editor tab that shows a view of the workspace and keeps it current. */
export class ReportPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private filter = "";
  private places: readonly Location[] = [];
  private drawn: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private draws = 0;
  private readonly media: vscode.Uri;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: LanguageClient,
    { extensionUri }: vscode.ExtensionContext,
    private readonly page: Page,
  ) {
    this.media = vscode.Uri.joinPath(extensionUri, "media");
    this.subscriptions = vscode.Disposable.from(
      onDidCheck(server, () => this.refresh()),
      vscode.window.registerWebviewPanelSerializer(page.id, {
        deserializeWebviewPanel: (panel) => {
          this.adopt(panel);
          return Promise.resolve();
        },
      }),
    );
  }

  show(): void {
    if (this.panel) {
      this.panel.reveal();
      this.refresh();
      return;
    }
    const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    this.adopt(
      vscode.window.createWebviewPanel(this.page.id, this.page.title, column, { retainContextWhenHidden: true }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    // A tab from before a reload is restored only once it is visible, and another may have been opened since.
    this.panel?.dispose();
    this.panel = panel;
    panel.webview.options = { enableScripts: true, localResourceRoots: [this.media] };
    panel.iconPath = vscode.Uri.joinPath(this.media, "icon.png");
    panel.webview.html = this.shell(panel.webview).markup;
    panel.webview.onDidReceiveMessage((message: Message) => this.receive(message).catch(showError));
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
  }

  private refresh(): void {
    clearTimeout(this.timer);
    if (this.panel?.visible) this.timer = setTimeout(() => void this.draw(), DELAY_MS);
  }

  private async receive(message: Message): Promise<void> {
    if (message.type === "filter") {
      this.filter = message.filter;
      this.drawn = undefined;
      this.refresh();
      return;
    }
    if (message.type === "button") {
      await this.page.buttons?.[message.label]?.();
      return;
    }
    const place = this.places[message.link];
    // The page stays in sight, so that the next click needs no trip back.
    const column = this.panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
    if (place) await openPlace(this.server, place, column);
  }

  private async draw(): Promise<void> {
    const draw = ++this.draws;
    const places: Location[] = [];
    const { markup } = await this.page
      .render(this.filter, (at) => html`data-link="${places.push(at) - 1}" tabindex="0" role="link"`)
      .catch((error: unknown) => html`<p class="notice">${error instanceof Error ? error.message : String(error)}</p>`);
    if (draw !== this.draws) return;
    this.places = places;
    if (markup !== this.drawn) await this.panel?.webview.postMessage((this.drawn = markup));
  }

  private shell(webview: vscode.Webview): Html {
    const { title, placeholder, toolbar, buttons = {} } = this.page;
    const controls = [toolbar, Object.keys(buttons).map((label) => html`<button value="${label}">${label}</button>`)];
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
          <header><input type="search" placeholder="${placeholder}" aria-label="${placeholder}" />${controls}</header>
          <main></main>
          <script nonce="${nonce}" src="${address("report.js")}"></script>
        </body>
      </html>`;
  }
}

export async function copyReport(markdown: string): Promise<void> {
  await vscode.env.clipboard.writeText(markdown);
  vscode.window.setStatusBarMessage("Copied the access report as Markdown.", 4000);
}
