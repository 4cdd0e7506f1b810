import { expect, test } from "vitest";
import { startServer } from "../support/lsp";
import { analyse, readOnlyTeam } from "./corpus";

const DELETE = 'fetch("https://shop.example/orders/1", { method: "DELETE" })';

test("an effect is found at the end of a chain of 1,000 functions", () => {
  const links = Array.from({ length: 1000 }, (_, index) => `function f${index}(x) { return f${index + 1}(x); }`);
  const code = `${links.join("\n")}\nfunction f1000() { return ${DELETE}; }\nexport default (input) => f0(input);`;
  expect(analyse({ "handler.ts": code }).label).toBe("destructive external");
});

test("mutual recursion ends, and its effect is found", () => {
  const code = `const even = (n) => (n === 0 ? ${DELETE} : odd(n - 1) && odd(n - 2));
const odd = (n) => even(n - 1) && even(n - 2);
export default ({ n }) => odd(n);`;
  expect(analyse({ "handler.ts": code }).label).toBe("destructive external");
});

test("calls that double at each of 60 levels are followed to their end", () => {
  const links = Array.from(
    { length: 60 },
    (_, index) => `const f${index} = (x) => [f${index + 1}(x), f${index + 1}(x + 1)];`,
  );
  const endingIn = (last) =>
    analyse({ "handler.ts": `${links.join("\n")}\nconst f60 = (x) => ${last};\nexport default () => f0(0);` });
  expect(endingIn("x")).toEqual({ label: "reads", findings: [] });
  expect(endingIn(DELETE).label).toBe("destructive external");
});

test("an unsaved edit to a helper file updates the finding on the tool, with the call path", async () => {
  const helper = (method) => `export const call = (url) => fetch(url, { method: "${method}" });\n`;
  const handler = 'import { call } from "./api.js";\nexport default () => call("https://shop.example");\n';
  const server = await startServer(readOnlyTeam({ "handler.ts": handler, "api.ts": helper("GET") }));
  expect(await server.faults()).toEqual([]);
  await server.type("api.ts", helper("DELETE"));
  expect(await server.faults()).toEqual(['safety-behavior plugin.ts "read"']);
  const { relatedInformation } = (await server.diagnostics()).find(({ code }) => code === "safety-behavior");
  expect(relatedInformation.map(({ location }) => server.nameOf(location.uri))).toEqual(["handler.ts", "api.ts"]);
});
