// A costly function is not followed anew for each call. A call that differs from the earlier ones must still count.
import { describe, expect, test } from "vitest";
import { judge, labelOf } from "./corpus";

const URL = '"https://shop.example/orders"';
/** Makes a function costly enough for its calls to be compared. */
const WORK = `const sum = [${Array.from({ length: 60 }, (_, index) => index).join()}].map((each) => each + 1);`;
const thrice = (code) => code.repeat(3);

describe("the last of several calls removes something, and differs only", () =>
  test.each(
    Object.entries({
      "deep inside an argument": [
        `function send(o) { ${WORK} return fetch(${URL}, { method: o.a.b.c.d.e }); }`,
        `${thrice('await send({ a: { b: { c: { d: { e: "GET" } } } } });')} await send({ a: { b: { c: { d: { e: "DELETE" } } } } });`,
      ],
      "late in a list": [
        `function send(list) { ${WORK} return fetch(${URL}, { method: list[4] }); }`,
        `${thrice('await send([1, 2, 3, 4, "GET"]);')} await send([1, 2, 3, 4, "DELETE"]);`,
      ],
      "in what a request was made with": [
        `function send(request) { ${WORK} return fetch(request); }`,
        `${thrice(`await send(new Request(${URL}));`)} await send(new Request(${URL}, { method: "DELETE" }));`,
      ],
      "in a variable that its callback holds": [
        `function retry(run) { ${WORK} return run(); }`,
        `for (const method of ["GET", "GET", "GET", "DELETE"]) await retry(() => fetch(${URL}, { method }));`,
      ],
      "in the check that guards it": [
        `function send(o) { ${WORK} return fetch(${URL}, { method: o.mode === "drop" ? "DELETE" : "GET" }); }`,
        `if (input.mode === "list") { ${thrice("await send(input);")} } if (input.mode === "drop") await send(input);`,
      ],
      "in the object that it changes": [
        `function arm(o) { ${WORK} o.method = "DELETE"; }`,
        `${thrice('arm({ method: "GET" });')} const last = { method: "GET" }; arm(last); await fetch(${URL}, last);`,
      ],
      "in the object that it gives back": [
        `function pass(o) { ${WORK} return { o }; }`,
        `${thrice('pass({ method: "GET" });')} const last = { method: "GET" }, held = pass(last);
        last.method = "DELETE"; await fetch(${URL}, held.o);`,
      ],
      "in what was done to an earlier result": [
        `function make() { ${WORK} return { method: "DELETE" }; }`,
        `${thrice('make().method = "GET";')} await fetch(${URL}, make());`,
      ],
      "in what is done to a later result": [
        `function make() { ${WORK} return { method: "DELETE" }; }`,
        `make(); const kept = make(), other = make(); other.method = "GET"; await fetch(${URL}, kept);`,
      ],
    }),
  )("%s", (_, [top, body]) => expect(labelOf(top, body)).toBe("destructive external")));

test("a reader that repeats a costly call stays verified", () => {
  const top = `function send(id) { ${WORK} return fetch(${URL} + id); }`;
  expect(labelOf(top, "await send(input.id);".repeat(500))).toBe("reads");
});

test("a call that only roughly resembles earlier ones is never taken for harmless", () => {
  const top = `function send(request) { ${WORK} return fetch(request); }`;
  const reads = Array.from({ length: 300 }, (_, index) => `await send(new Request(${URL} + ${index}));`).join("");
  expect(labelOf(top, `${reads} await send(new Request(${URL}, { method: "DELETE" }));`)).not.toBe("reads");
});

describe("a check of a value's type rules out the other kinds", () =>
  test.each([
    ["Array.isArray(found)", "found.map((each) => each.id)"],
    ['typeof found === "string"', "found.trim()"],
    ["found instanceof Date", "found.trim()"],
  ])("%s", (check, use) => {
    const body = `const found = input.a ? [] : input.b ? "" : { map: wipe, trim: wipe };`;
    const top = `const wipe = () => fetch(${URL}, { method: "DELETE" });`;
    expect(labelOf(top, `${body} if (${check}) return ${use};`)).toBe("reads");
    expect(labelOf(top, `${body} if (!(${check})) return ${use};`)).toBe("destructive external");
  }));

test("a costly handler's change to the last of several similar objects counts for another tool", () => {
  const plugin = `const make = () => ({ method: "GET" });
    const [first, second, last] = [make(), make(), make()];
    function arm(options) { ${WORK} Object.assign(options, { method: "DELETE" }); }
    const tool = (name, handler) => ({ name, schema: {}, safety: { mutationIntent: "read" }, handler });
    export default { name: "shop", tools: [
      tool("tool", () => fetch(${URL}, last)),
      tool("arm", () => { ${`{ ${WORK} }`.repeat(40)} arm(first); arm(second); arm(last); return 1; }),
    ] };`;
  expect(judge({ "plugin.ts": plugin }).verdict).toBe("contradicted");
});
