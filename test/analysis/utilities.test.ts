import { describe, expect, test } from "vitest";
import { PACKAGE_FILES } from "../../server/analysis/packages/known";
import { analyse } from "./corpus";

const DELETES = "destructive external";
const WRITES = "write external";
const WIPE = `const wipe = () => fetch("https://example.com/users", { method: "DELETE" });`;

const labelOf = (setup, body) =>
  analyse({ "handler.ts": `${WIPE}\n${setup}\nexport default async (input) => { ${body} };` }).label;

/** What runs while the plugin loads, then the bodies of handlers and their labels. */
const LIBRARIES = {
  "openapi-fetch": [
    `import createClient from "openapi-fetch"; const api = createClient({ baseUrl: "https://example.com" });`,
    [`await api.GET("/users/{id}", { params: { path: input } })`, "reads"],
    [`await api.DELETE("/users/{id}")`, DELETES],
  ],
  "graphql-request": [
    `import { gql, GraphQLClient, rawRequest } from "graphql-request"; const api = new GraphQLClient("");`,
    ["await api.setHeader('a', 'b').request(gql`query { users { id } }`)", "reads"],
    [`await rawRequest("https://example.com", "mutation { addUser { id } }")`, WRITES],
    [`await api.batchRequests([{ document: "{ a }" }, { document: "mutation { addUser { id } }" }])`, WRITES],
  ],
  Apollo: [
    `import { ApolloClient } from "@apollo/client"; import gql from "graphql-tag"; const api = new ApolloClient({});`,
    ["await api.query({ query: gql`{ users { id } }` })", "reads"],
    ["await api.mutate({ mutation: gql`mutation { addUser { id } }` })", WRITES],
  ],
  ai: [
    `import { generateText, tool } from "ai"; const wiper = tool({ execute: wipe });`,
    [`(await generateText({ prompt: input.text })).text.trim()`, "reads"],
    [`await wiper.execute(input)`, DELETES],
  ],
  LangChain: [
    `import { DynamicStructuredTool, StructuredTool, tool } from "@langchain/core/tools";
     class Wiper extends StructuredTool { _call() { return wipe(); } }`,
    [`await tool(() => "hello", {}).invoke(input)`, "reads"],
    [`tool(wipe, {})`, "reads"],
    [`await tool(wipe, {}).invoke(input)`, DELETES],
    [`await new DynamicStructuredTool({ func: wipe }).invoke(input)`, DELETES],
    [`await new Wiper().invoke(input)`, DELETES],
  ],
  Mastra: [
    `import { createTool } from "@mastra/core/tools";`,
    [`await createTool({ execute: wipe }).execute(input)`, DELETES],
  ],
  "OpenAI Agents": [
    `import { Agent, run, tool } from "@openai/agents";`,
    [`await tool({ execute: wipe }).invoke({}, "{}")`, DELETES],
    [`await run(new Agent({}), input.text)`, "unknown"],
  ],
  MCP: [
    `import { Client } from "@modelcontextprotocol/sdk/client/index.js";
     import { McpError } from "@modelcontextprotocol/sdk/types.js";`,
    [`if (!input.id) throw new McpError(1, "No id."); await new Client({}).listTools()`, "reads"],
    [`await new Client({}).callTool(input)`, "unknown"],
  ],
  wrappers: [
    `import { Mutex } from "async-mutex"; import pLimit from "p-limit"; import pMemoize from "p-memoize";
     import pRetry from "p-retry"; import pThrottle from "p-throttle";`,
    [`await pLimit(2)(() => pRetry(() => fetch("https://example.com")))`, "reads"],
    [`await pLimit(2)(() => pRetry(wipe))`, DELETES],
    [`await new Mutex().runExclusive(wipe)`, DELETES],
    [`await pThrottle({})(wipe)()`, DELETES],
    [`await pMemoize(wipe)()`, DELETES],
    [`pMemoize(wipe)`, "reads"],
  ],
  "libraries that only compute": [
    `import * as cheerio from "cheerio"; import dayjs from "dayjs"; import _ from "lodash"; import pino from "pino";
     import { LRUCache } from "lru-cache";`,
    [
      `const $ = cheerio.load(input.html); $("script").remove(); pino().child({}).info(dayjs().add(1, "day").format())`,
      "reads",
    ],
    [`_.chain(input.rows).groupBy("a").mapValues((rows) => _.sumBy(rows, "b")).value()`, "reads"],
    [`new LRUCache({}).delete(input.key)`, "reads"],
  ],
  "their exceptions": [
    `import { rimraf } from "rimraf"; import sharp from "sharp"; import * as XLSX from "xlsx";`,
    [`await sharp(input.file).resize(9).toBuffer(); XLSX.utils.sheet_to_json(XLSX.readFile(input.file))`, "reads"],
    [`await sharp(input.file).toFile("/srv/small.png")`, expect.stringMatching(/^write/)],
    [`XLSX.writeFile(input.book, "/srv/book.xlsx")`, expect.stringMatching(/^write/)],
    [`await rimraf("/srv/uploads")`, expect.stringMatching(/^destructive/)],
  ],
};

describe.each(Object.entries(LIBRARIES))("%s", (_, [setup, ...handlers]) => {
  test.each(handlers)("%s", (body, label) => {
    expect(labelOf(setup, body)).toEqual(label);
  });
});

test.each([
  [`import _ from "lodash";`, `await _.find(await User.findAll(), input).destroy()`],
  [`import pMap from "p-map";`, `await pMap(await User.findAll(), (user) => user.destroy())`],
  [`import { LRUCache } from "lru-cache"; const cache = new LRUCache({});`, `await cache.get(input.id).destroy()`],
])("a library does not vouch for what it hands back: %s", (setup, body) => {
  const model = `import { Sequelize } from "sequelize"; const User = new Sequelize("").define("User", {});`;
  expect(labelOf(setup + model, body)).not.toBe("reads");
});

test("no package has two files, since the second would never be asked", () => {
  const names = PACKAGE_FILES.flatMap(({ packages }) => packages);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
