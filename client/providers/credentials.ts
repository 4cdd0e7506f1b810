import * as vscode from "vscode";
import type { SecretRequest } from "../../schemas/runs";
import { answered, notify } from "../commands";
import { plain } from "../plain";

type CredentialPlace = Pick<SecretRequest, "origin" | "binding">;

/** Only after this status can another credential help. */
export const UNAUTHORIZED = 401;

/** SecretStorage cannot list its keys in every supported VS Code, so the places are kept apart from the values. */
const PLACES = "credentials";

/** The secrets that definitions refer to. A value is given out only for the origin that it was entered for. */
export class Credentials {
  private readonly given = new vscode.EventEmitter<SecretRequest>();
  /** Fires when a secret is given to a run. */
  readonly onDidGive = this.given.event;

  constructor(private readonly context: vscode.ExtensionContext) {}

  async get(request: SecretRequest, token: vscode.CancellationToken): Promise<string | null> {
    const secret = (await this.context.secrets.get(keyOf(request))) ?? (await this.ask(request, token));
    if (secret !== undefined) this.given.fire(request);
    return secret ?? null;
  }

  async forget(): Promise<void> {
    const stored = this.places();
    if (stored.length === 0) return void vscode.window.showInformationMessage("No credentials are stored.");
    const items = stored.map((place) => ({
      label: plain(place.binding),
      description: place.origin,
      name: `the credential "${place.binding}" for ${place.origin}`,
      places: [place],
    }));
    const all = { label: `All ${stored.length} credentials`, name: `all ${stored.length} credentials`, places: stored };
    const options = { title: "Choose the stored credential to remove", matchOnDescription: true };
    const { name, places } = answered(
      await vscode.window.showQuickPick(stored.length > 1 ? [...items, all] : items, options),
    );
    for (const place of places) {
      await this.context.secrets.delete(keyOf(place));
      await this.context.globalState.update(PLACES, this.placesBut(place));
    }
    notify(vscode.window.showInformationMessage, `Removed ${name}. Test and Sync will ask again when they need one.`);
  }

  /** Asks for new values. Escape cancels the command, and keeps the value that is stored. */
  async replace(requests: readonly SecretRequest[]): Promise<void> {
    for (const request of requests) answered(await this.ask(request));
  }

  private async ask(request: SecretRequest, token?: vscode.CancellationToken): Promise<string | undefined> {
    const { origin, binding, purpose, providerId } = request;
    const options = {
      title: plain(`Credential for ${providerId}`),
      prompt: plain(
        `Enter ${purpose} (${binding}). It is kept in VS Code's secret storage and sent only to ${origin}.`,
      ),
      password: true,
      ignoreFocusOut: true,
      validateInput: (text: string) =>
        text.trim() ? undefined : "Enter a value, or press Escape to skip this server.",
    };
    const secret = await vscode.window.showInputBox(options, token);
    if (secret === undefined) return undefined;
    await this.context.globalState.update(PLACES, [...this.placesBut(request), { origin, binding }]);
    await this.context.secrets.store(keyOf(request), secret);
    return secret;
  }

  private places(): readonly CredentialPlace[] {
    return this.context.globalState.get<CredentialPlace[]>(PLACES, []);
  }

  private placesBut(place: CredentialPlace): CredentialPlace[] {
    return this.places().filter((other) => keyOf(other) !== keyOf(place));
  }
}

function keyOf({ origin, binding }: CredentialPlace): string {
  return `${origin} ${binding}`;
}
