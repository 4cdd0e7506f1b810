import { expect, test } from "vitest";
import { faultsIn } from "../support/engine";
import { GET, lowLevel, withCode, withServer } from "./support";

const PEEK = `server.tool("peek", ${GET});`;

test.each([
  ["twice on one server", withServer(PEEK + PEEK), ['error duplicate-tool index.ts "peek"']],
  [
    "twice in one list",
    withCode(lowLevel(["peek", "peek"], `return (${GET})();`)),
    ['error duplicate-tool index.ts "peek"'],
  ],
  ["in either of two branches", withServer(`if (process.env.NEW) ${PEEK} else ${PEEK}`), []],
  ["again after it is removed", withServer(`${PEEK.replace(";", ".remove();")} ${PEEK}`), []],
  ["on two servers", withServer(`${PEEK} new McpServer({}).tool("peek", ${GET});`), []],
  ["with a space", withServer(`server.tool("peek one", ${GET});`), ['warning invalid-tool-name index.ts "peek one"']],
  ["with a dot", withServer(`server.tool("queue.peek", ${GET});`), []],
])("a name %s", (_, files, faults) => expect(faultsIn(files)).toEqual(faults));

test("a secret in a result is reported, and a comment silences a finding", () => {
  const leak = 'server.tool("key", () => text(process.env.QUEUE_TOKEN));';
  expect(faultsIn(withServer(leak))).toEqual([expect.stringContaining("warning secret-in-result index.ts")]);
  expect(faultsIn(withServer(`// plugwright-disable-next-line secret-in-result\n${leak}`))).toEqual([]);
});

test("a syntax error is the only finding", () => {
  expect(faultsIn(withServer(`${PEEK} ${PEEK} console.log(;`))).toEqual([
    expect.stringContaining("error syntax index.ts"),
  ]);
});
