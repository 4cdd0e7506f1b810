import * as vscode from "vscode";
import { CREATE, type Draft, draftSchema, HOMES, LONGEST_PLUGIN_NAME } from "../../schemas/protocol/lifecycle";
import { answered, itemOf, notify } from "../commands";
import { apply, type Editing } from "./apply";
import { completeStep } from "../walkthrough";

const KINDS: readonly (vscode.QuickPickItem & { value: Draft["kind"] })[] = [
  { value: "source", label: "$(plug) plugin.ts", description: "Ravel: tools and actions in TypeScript" },
  { value: "tools", label: "$(tools) Component tools", description: "RevoEngine: tools that a component runs" },
  { value: "mcp_server", label: "$(server) MCP server", description: "RevoEngine: a remote server's tools" },
  { value: "skill", label: "$(book) Skill", description: "RevoEngine: instructions" },
  { value: "package", label: "$(package) Package", description: "RevoEngine: a bundle of skills and tools" },
];

const NAME_BOX: vscode.InputBoxOptions = {
  prompt: "The plugin's name, such as orders",
  validateInput: (text) =>
    draftSchema.shape.name.safeParse(text).success
      ? undefined
      : `Use up to ${LONGEST_PLUGIN_NAME} letters and digits, with - or _ between words. Start with a letter.`,
};

const ADDRESS_BOXES: Partial<Record<Draft["kind"], vscode.InputBoxOptions>> = {
  mcp_server: {
    prompt: "The server's URL",
    placeHolder: "https://example.com/mcp",
    validateInput: (text) =>
      /^https?:/.test(text) && URL.canParse(text) ? undefined : "Enter the whole URL, starting with https://.",
  },
  tools: {
    prompt: "The id of the RevoEngine component that runs the tools",
    validateInput: (text) => (text.trim() ? undefined : "Enter the component's id, as RevoEngine shows it."),
  },
};

export async function newPlugin(editing: Editing): Promise<void> {
  const { server } = editing;
  if (!vscode.workspace.workspaceFolders?.length) {
    notify(vscode.window.showInformationMessage, "Open a folder for the plugin first. An empty one will do.", {
      "Open Folder": ["workbench.action.files.openFolder"],
    });
    return;
  }
  const shared = { title: "New Plugin", ignoreFocusOut: true };
  const ask = async (box: vscode.InputBoxOptions): Promise<string> =>
    answered(await vscode.window.showInputBox({ ...shared, ...box })).trim();

  const { value: kind } = answered(await vscode.window.showQuickPick(KINDS, shared));
  const name = await ask(NAME_BOX);
  const addressBox = ADDRESS_BOXES[kind];
  const draft: Draft = { kind, name, address: addressBox && (await ask(addressBox)) };

  const homes = await server.sendRequest(HOMES, draft);
  const items = homes.map((home) => ({ ...itemOf(home), folder: home.folder }));
  if (items.length === 0)
    throw new Error(`A folder named "${name}" exists already, and holds other code. Choose another name.`);
  const options = { ...shared, placeHolder: "Where to put it" };
  const { folder } = answered(items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, options));
  await apply(editing, `Create ${name}`, () => server.sendRequest(CREATE, { ...draft, folder }));
  await completeStep("create");
}
