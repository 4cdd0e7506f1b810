import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { grants, team } from "../support/files";
import { startServer } from "../support/lsp";
import { plugin, tool } from "../support/plugins";

const SHOP = team({
  "plugin.ts": plugin({ tools: [tool("refund")] }),
  "tools.json": grants({ refund: "ask", "a*[b](c)`d": "auto" }),
  "processes/close.process.md": "---\nname: close\nowner: Lead\ndefinitionOfDone: Closed.\n---\nClose it.\n",
});

async function started(settings) {
  const server = await startServer(SHOP, settings);
  const at = (name, text) => ({
    textDocument: { uri: server.uri(name) },
    position: server.document(name).positionAt(server.text(name).indexOf(text) + 1),
  });
  const fileFixes = async () => {
    const asked = (await server.diagnostics()).map(({ file, range }) =>
      server.request("textDocument/codeAction", {
        textDocument: { uri: server.uri(file) },
        range,
        context: { diagnostics: [] },
      }),
    );
    return (await Promise.all(asked)).flat().filter(({ edit }) => edit.documentChanges?.some(({ kind }) => kind));
  };
  return { ...server, at, fileFixes };
}

describe("an editor that declares no capability", () => {
  it("gets hovers as plain text, with a user's words as they were written", async () => {
    const server = await started({ editor: {} });
    const hover = async (text) => (await server.request("textDocument/hover", server.at("tools.json", text))).contents;
    expect(await hover("refund")).toMatch(/^refund · plugin tool\n[^]*\nPolicy: ask, from this grant/);
    expect(await hover("a*")).toMatch(/^a\*\[b\]\(c\)`d · grant\n/);
  });

  it("gets only the kinds of the first protocol, no snippet and no Markdown", async () => {
    const server = await started({ editor: {} });
    const items = await server.request("textDocument/completion", server.at("tools.json", "ask"));
    const symbols = await server.request("workspace/symbol", { query: "close" });
    expect([items.length > 0, symbols.length]).toEqual([true, 1]);
    expect([...items, ...symbols].filter(({ kind }) => kind > 18)).toEqual([]);
    expect(items.filter((item) => item.insertTextFormat !== 1 || item.documentation?.kind)).toEqual([]);
  });

  it("is offered no code action and no link", async () => {
    const server = await started({ editor: {} });
    expect(server.capabilities).not.toHaveProperty("codeActionProvider");
    expect(new Set((await server.diagnostics()).map(({ codeDescription }) => codeDescription))).toEqual(
      new Set([undefined]),
    );
  });
});

it("offers a fix that creates a file only to an editor that can create one", async () => {
  const editor = { workspace: { workspaceEdit: { documentChanges: true } } };
  expect(await (await started()).fileFixes()).not.toEqual([]);
  expect(await (await started({ editor })).fileFixes()).toEqual([]);
});

describe("a finding links to its rule", () => {
  const linkFrom = async (server) =>
    (await server.diagnostics()).find(({ code }) => code === "missing-action").codeDescription.href;

  it("in the packaged manual, for any editor", async () => {
    const link = new URL(await linkFrom(await started()));
    expect(readFileSync(link, "utf8")).toContain(`## ${link.hash.slice(1)}\n`);
  });

  it("on a page of its own, for the extension", async () => {
    const server = await started({ options: { hasCommands: true } });
    expect(await linkFrom(server)).toBe("plugwright-rule:/missing-action.md");
    expect(await server.request("plugwright/rulePage", { code: "missing-action" })).toMatch(/^## missing-action\n/);
  });
});
