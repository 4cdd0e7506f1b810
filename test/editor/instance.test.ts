import assert from "node:assert/strict";
import * as vscode from "vscode";
import { KEY, startInstance } from "../remote/stand-in";
import { bundle, mcpServer, skill } from "../reports/team";
import { json, writeFiles } from "../support/files";
import { answer, notification, palette, pick, row, screenshot, seeRow, workbench } from "./harness/ui";
import { eventually, replace, ROOT, start } from "./harness/workspace";

const shownText = () => vscode.window.activeTextEditor.document.getText();
const press = async (text, button) => (await notification(text)).getByRole("button", { name: button }).click();
const choose = async (label) =>
  (await workbench()).locator(".quick-input-list .label-name:visible").getByText(label, { exact: true }).click();

describe("a RevoEngine instance", () => {
  let instance, decoy;

  before(async () => {
    [instance, decoy] = await Promise.all([startInstance(), startInstance()]);
    await start({
      ".vscode/settings.json": json({ "plugwright.instanceUrl": decoy.url }),
      "desk.plugin.json": bundle("desk", ["triage", "crm"]),
      "triage.plugin.json": skill("triage", ["crm"]),
      "crm.plugin.json": mcpServer("crm"),
    });
  });
  beforeEach(() => vscode.commands.executeCommand("notifications.clearAll"));
  after(() => [instance, decoy].forEach((each) => each.close()));

  it("is asked for, and not taken from the workspace; a refused key can be replaced", async () => {
    await palette("Plugwright: Compare with Instance");
    await answer("address of RevoEngine's API", `${instance.url}/plugins`);
    await (await workbench()).locator(".quick-input-message", { hasText: "only a scheme and a host" }).waitFor();
    await answer("RevoEngine instance", instance.url);
    assert.deepEqual(instance.requests, []);
    await answer(`sent only to ${instance.url}`, "sk-wrong");
    await press("HTTP 401", "Enter New API Key");
    await answer(`sent only to ${instance.url}`, KEY);
    await palette("Plugwright: Compare with Instance");
    await notification("3 not published");
    await seeRow(/triage\s*not published/);
    assert.deepEqual([decoy.requests, instance.takeWrites()], [[], []]);
  });

  it("gets nothing when the plan is declined, and says what was sent when cancelled halfway", async () => {
    await palette("Plugwright: Publish to Instance");
    await eventually(() => assert.match(shownText(), /create +crm[^]*create +triage\ncreate +desk/));
    await choose("Cancel");
    assert.deepEqual(instance.takeWrites(), []);

    instance.intercept("POST /agent/plugins", (_, proceed) => void proceed());
    await palette("Plugwright: Publish to Instance");
    await choose("Publish");
    await eventually(() => assert.equal(instance.plugins.length, 1));
    await press("Publishing the definitions", "Cancel");
    await notification('"crm" may or may not have been created');
  });

  it("gets the rest on the next publish", async () => {
    await palette("Plugwright: Publish to Instance");
    await choose("Publish");
    await notification('created "triage" and "desk"');
    await seeRow(/desk\s*same/);
    assert.equal(instance.plugins.length, 3);
  });

  it("shows who changed what, with a diff, and warns before it overwrites", async () => {
    instance.takeWrites();
    await replace("triage.plugin.json", "Do it.", "Sort by urgency.");
    await seeRow(/triage\s*changed here/);
    assert.deepEqual(instance.requests, []);
    instance.edit("desk", { name: "Renamed there" });
    await palette("Plugwright: Compare with Instance");
    const desk = await row(/desk\s*changed there/);
    await desk.hover();
    await desk.getByRole("button", { name: "Show Diff with Instance" }).click();
    await (await workbench()).locator(".monaco-diff-editor", { hasText: /Renamed\sthere/ }).waitFor();
    await screenshot("instance-diff");

    await palette("Plugwright: Publish to Instance");
    await eventually(() => assert.match(shownText(), /- +name: Renamed there/));
    await screenshot("instance-plan");
    await (await workbench()).locator(".quick-input-list .monaco-list-row.focused", { hasText: "Cancel" }).waitFor();
    await pick("Publish and Overwrite");
    await notification('updated "triage" and "desk"');
    assert.equal(instance.live("triage").skill.content, "Sort by urgency.");
  });

  it("tests, attaches, prompts and detaches", async () => {
    const agent = instance.addAgent("Help desk", { config: { contextMode: "minimal" } });
    const begin = async (title, ...choices) => {
      await palette(`Plugwright: ${title} on Instance`);
      for (const choice of choices) await choose(choice);
    };
    await begin("Test", "crm");
    await eventually(() => assert.match(shownText(), /does not say whether[^]*refused the connection/));
    await begin("Attach", "desk", "An Agent's Config", "Help desk", "Attach");
    await notification('Attached "desk"');
    assert.deepEqual(agent.config, { contextMode: "minimal", pluginIds: [instance.uuidOf("desk")] });
    await begin("Send Prompt", "desk", "To the Assistant");
    await answer("It runs on the instance", "Refund order 7");
    await notification("is waiting for an approval");
    await screenshot("instance-prompt");
    await begin("Detach", "desk", "An Agent's Config", "Help desk", "Detach");
    await eventually(() => assert.deepEqual(agent.config.pluginIds, []));
  });

  it("leaves what is already created out of an export's last round", async () => {
    writeFiles(ROOT, { "ids.json": json({ crm: instance.uuidOf("crm"), triage: instance.uuidOf("triage") }) });
    await vscode.workspace.getConfiguration("files").update("simpleDialog.enable", true, true);
    await palette("Plugwright: Export for RevoEngine");
    await pick("Choose the File of UUIDs");
    await choose("ids.json");
    const { plugins } = await eventually(() => JSON.parse(shownText()));
    assert.deepEqual(
      plugins.map(({ id }) => id),
      ["desk"],
    );
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  });
});
