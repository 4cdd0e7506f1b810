// These files are made from the source. `npm run generate` rewrites them.
import { expect, test } from "vitest";
import * as z from "zod";
import { definitionSchema } from "../schemas/definition";
import { agentSchema, processSchema } from "../schemas/frontmatter";
import { lockSchema } from "../schemas/lock";
import { ravelJsonSchema } from "../schemas/ravel-json";
import { settingsSchema } from "../schemas/settings";
import { toolsJsonSchema } from "../schemas/tools-json";
import { declarationText } from "../server/edits/declaration";
import { RULES } from "../server/rules";
import { manualPage } from "../server/rules/support/manual";
import { json } from "./support/files";

test.each(
  Object.entries({
    tools: toolsJsonSchema,
    ravel: ravelJsonSchema,
    agent: agentSchema,
    process: processSchema,
    "plugwright.definition": definitionSchema,
    plugwright: settingsSchema,
    "plugwright.lock": lockSchema,
  }),
)("the JSON Schema %s is up to date", async (name, schema) => {
  const text = json(z.toJSONSchema(schema, { target: "draft-7", io: "input" }));
  await expect(text).toMatchFileSnapshot(`../schemas/json/${name}.schema.json`);
});

test.each(["support-desk", "broken-shop"])("the declaration file of %s is up to date", async (example) => {
  await expect(declarationText()).toMatchFileSnapshot(`../examples/${example}/plugwright.d.ts`);
});

test("the rule reference is up to date", async () => {
  const introduction = `# Rules

An **error** is something that the platform refuses or that provably goes wrong. A **warning** is very likely a mistake.
**Info** is advice. [Settings](settings.md) shows how to change a severity or silence a rule, and \`plugwright explain CODE\`
prints a rule's page. In the examples, the files that are not shown form a valid team.

This page is generated from \`server/rules\`.`;
  const rows = RULES.map(({ code, severity, summary }) => `| [\`${code}\`](#${code}) | ${severity} | ${summary} |`);
  const table = ["| Code | Severity | When |", "| --- | --- | --- |", ...rows].join("\n");
  await expect(`${[introduction, table, ...RULES.map(manualPage)].join("\n\n")}\n`).toMatchFileSnapshot(
    "../docs/rules.md",
  );
});
