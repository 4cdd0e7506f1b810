import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { setUp, toolsUnderPlugwright, toolsUnderRavel } from "./support";

const SHAPES = {
  none: "{}",
  described: '{ id: z.string().describe("The order."), note: z.string().optional().describe("Why.") }',
  bounded:
    "{ count: z.number().int().min(1).max(9), code: z.string().min(2).regex(/^[A-Z]+$/), to: z.string().email() }",
  choices: '{ kind: z.enum(["a", "b"]), one: z.literal(1), either: z.union([z.string(), z.number()]) }',
  absent: "{ limit: z.number().default(5), note: z.string().nullable(), flag: z.boolean().nullish() }",
  nested: "{ lines: z.array(z.object({ sku: z.string() }).strict()).max(3), tags: z.record(z.string(), z.string()) }",
  changed: "{ size: z.coerce.number(), name: z.string().transform((name) => name.trim()), any: z.unknown() }",
  repeated: "{ from: address, to: address }",
  tagged: '{ act: z.discriminatedUnion("is", [z.object({ is: z.literal("a") }), z.object({ is: z.literal("b") })]) }',
  pair: "{ at: z.tuple([z.number(), z.number()]) }",
};

const toolsModule = (specifier) => `
  import { z } from "${specifier}";
  const address = z.object({ city: z.string() });
  export const tools = [
    ${Object.entries(SHAPES)
      .map(
        ([name, shape]) =>
          `{ name: "${name}", description: "The ${name} tool.", schema: ${shape}, handler: async () => ({}) }`,
      )
      .join(",\n")}
  ];`;

test.each([
  ["zod 3", "zod3", "zod"],
  ["zod 4", "zod", "zod"],
  ["zod/v3 of zod 4", "zod", "zod/v3"],
  ["zod/v4 of zod 3", "zod3", "zod/v4"],
])("a plugin's schemas reach the model as they are locked, with %s", async (_, copy, specifier) => {
  const root = setUp(
    { tools: Object.keys(SHAPES).map((name) => ({ name, policy: "auto" })) },
    {
      "team/agent/tools.mjs": toolsModule(specifier),
      "team/agent/plugin.ts": 'import { tools } from "./tools.mjs";\nexport default { name: "shop", tools };\n',
    },
  );
  mkdirSync(path.join(root, "team/node_modules"));
  symlinkSync(path.resolve(import.meta.dirname, "../../node_modules", copy), path.join(root, "team/node_modules/zod"));
  const theirs = await toolsUnderRavel(root);
  expect((await toolsUnderPlugwright(root)).tools).toEqual(theirs);
  expect(theirs).toHaveLength(Object.keys(SHAPES).length);
});
