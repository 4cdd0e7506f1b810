import * as vscode from "vscode";
import type { SecretRequest } from "../../schemas/runs";
import { answered } from "../commands";
import { plain } from "../plain";

type CredentialPlace = Pick<SecretRequest, "origin" | "binding">;

/** SecretStorage cannot list its keys in every supported VS Code, so the places are kept apart from the values. */
const PLACES = "credentials";

/** The secrets that definitions refer to. A value is given out only for the origin that it was entered for. */
export class Credentials {
  /** How many times a secret has been given out. */
  uses = 0;

  constructor(private readonly context: vscode.ExtensionContext) {}

  async get(request: SecretRequest, token: vscode.CancellationToken): Promise<string | null> {
    const secret = (await this.context.secrets.get(keyOf(request))) ?? (await this.ask(request, token));
    if (secret !== undefined) this.uses += 1;
    return secret ?? null;
  }

  async forget(): Promise<void> {
    const items = this.places().map((place) => ({ label: plain(place.binding), description: place.origin, place }));
    if (items.length === 0) return void vscode.window.showInformationMessage("No credentials are stored.");
    const options = { title: "Remove stored credentials", canPickMany: true, matchOnDescription: true } as const;
    for (const { place } of answered(await vscode.window.showQuickPick(items, options))) {
      await this.context.secrets.delete(keyOf(place));
      await this.context.globalState.update(PLACES, this.placesBut(place));
    }
  }

  private async ask(request: SecretRequest, token: vscode.CancellationToken): Promise<string | undefined> {
    const { origin, binding, purpose, providerId } = request;
    const options = {
      title: plain(`Credential for ${providerId}`),
      prompt: plain(
        `Enter ${purpose} (${binding}). It is kept in VS Code's secret storage and sent only to ${origin}.`,
      ),
      password: true,
      ignoreFocusOut: true,
    };
    const secret = await vscode.window.showInputBox(options, token);
    if (!secret) return undefined;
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
