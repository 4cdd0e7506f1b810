import { expect, test } from "vitest";
import { desk, withCursor } from "./support";

const settings = (tools, except) => `{ "guards": [{ "tools": [${tools}], "atMost": "deny", "except": [${except}] }] }`;

test("a guard has completion and a hover", async () => {
  const editor = await withCursor(desk({ "plugwright.json": "{}" }));
  const ask = async (method, text) => {
    await editor.place("plugwright.json", text);
    return editor.ask(method);
  };
  const labels = async (text) => {
    const answer = await ask("completion", text);
    return (answer.items ?? answer).map(({ label }) => label);
  };

  expect(await labels('{ "guards": [¦] }')).toEqual(["guard on tools", "guard on a class"]);
  expect(await labels('{ "guards": [{ ¦ }] }')).toEqual(["atMost", "tools", "class", "except", "reason"]);
  expect(await labels(settings('"¦"', ""))).toEqual(expect.arrayContaining(["ticket_close", "issue.delete", "Bash"]));
  expect(await labels(settings('"Bash"', '"¦"'))).toEqual([".", "sales"]);

  const { value } = (await ask("hover", settings('"ticket¦_*"', '"sales"'))).contents;
  expect(value).toContain("No agent may call these tools, except `sales`.");
  expect(value).toContain("`.`: `ticket_get` is `auto` (**breaks the guard**)");
  expect(value).toContain("`sales`: `ticket_close` is `ask` (excepted)");
  expect((await ask("hover", settings('"Bash"', '"s¦*"'))).contents.value).toContain("- `sales`");
});
