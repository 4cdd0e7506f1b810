import { describe, expect, test } from "vitest";
import { applyFix, offersIn } from "../edits/harness";
import { faultsIn } from "../support/engine";
import { DELETE, GET, lowLevel, toolsIn, withCode, withServer } from "./support";

const PUT = 'async () => text(await fetch("https://queue.example/head", { method: "PUT" }))';

const hinted = (statements) => {
  const [offer] = offersIn(withServer(statements)).find(({ code }) => code === "missing-annotations").offers;
  return offer?.files["index.ts"].replace(/\s+/g, " ");
};

describe("the fix writes what the code proves", () => {
  test.each([
    ["a reader", GET, "{ readOnlyHint: true, destructiveHint: false, openWorldHint: true }"],
    [
      "a tool that only computes",
      "() => text(1 + 1)",
      "{ readOnlyHint: true, destructiveHint: false, openWorldHint: false }",
    ],
    ["a writer", PUT, "{ readOnlyHint: false, openWorldHint: true }"],
    ["a deleter", DELETE, "{ readOnlyHint: false, destructiveHint: true, openWorldHint: true }"],
  ])("for %s", (_, handler, hints) => {
    expect(hinted(`server.registerTool("go", { title: "Go" }, ${handler});`)).toContain(
      `{ title: "Go", annotations: ${hints} }`,
    );
    expect(hinted(`server.tool("go", "Goes.", ${handler});`)).toContain(`"Goes.", ${hints}, `);
  });

  test.each([
    ["code that was not read", 'import acme from "acme";\nserver.tool("go", () => acme.frob());'],
    ["a POST that may only read", 'server.tool("go", () => fetch("https://queue.example/x", { method: "POST" }));'],
    ["a change to the server's own state", 'const all = [];\nserver.tool("go", () => text(all.push(1)));'],
    [
      "tools that share one call",
      `for (const name of ["a", "b"]) server.registerTool(name, {}, name === "a" ? ${GET} : ${DELETE});`,
    ],
  ])("and nothing for %s", (_, statements) => expect(hinted(statements)).toBeUndefined());

  test("for a whole low-level server", () => {
    const code = lowLevel(["peek", "next"], `return params.name === "peek" ? (${GET})() : (${DELETE})();`);
    const { files } = applyFix(
      withCode(code.replaceAll(", annotations: { readOnlyHint: true }", "")),
      "missing-annotations",
    );
    expect(toolsIn(files)).toEqual(["peek verified, next verified"]);
  });
});

test("a shared hint is reported on the tool's name, and mended for that tool alone", () => {
  const files = withServer(`const READS = { readOnlyHint: true };
    server.registerTool("peek", { annotations: READS }, ${GET});
    server.registerTool("next", { annotations: READS }, ${DELETE});
    server.tool("drop", {}, READS, ${DELETE});`);
  expect(faultsIn(files)).toEqual(['error safety-behavior index.ts "next"', 'error safety-behavior index.ts "drop"']);
  const mended = applyFix(applyFix(files, "safety-behavior", '"next"').files, "safety-behavior", '"drop"').files;
  expect(mended["index.ts"]).toContain("const READS = { readOnlyHint: true };");
  expect(toolsIn(mended)).toEqual(["peek verified, next verified, drop verified"]);
});

test("destructiveHint: false is contradicted by a delete, and not by a write", () => {
  const adding = (handler) => withServer(`server.tool("go", { destructiveHint: false }, ${handler});`);
  expect([faultsIn(adding(DELETE)), faultsIn(adding(PUT))]).toEqual([["error safety-behavior index.ts false"], []]);
});
