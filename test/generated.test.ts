// These files are made from the source. `npm run generate` rewrites them.
import { expect, test } from "vitest";
import * as z from "zod";
import { declarationText } from "../server/edits/declaration";
import { FORMATS } from "../server/readers/formats";
import { RULE_GROUPS, RULES } from "../server/rules";
import { manualPage } from "../server/rules/support/manual";
import { casesOf } from "./rules/cases";
import { findingsIn } from "./support/engine";
import { json, team } from "./support/files";

const published = Object.values(FORMATS).flatMap(({ structure }) => structure ?? []);

test.each(published)("the JSON Schema $schemaName is up to date", async ({ schemaName: name, schema }) => {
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
  const table = ({ title, rules }) =>
    [
      `**${title}**\n`,
      "| Code | Severity | When |",
      "| --- | --- | --- |",
      ...rules.map(({ code, severity, summary }) => `| [\`${code}\`](#${code}) | ${severity} | ${summary} |`),
    ].join("\n");
  const section = ({ title, rules }) => [`## ${title}`, ...rules.map((rule) => `#${manualPage(rule)}`)];
  const parts = [introduction, ...RULE_GROUPS.map(table), ...RULE_GROUPS.flatMap(section)];
  await expect(`${parts.join("\n\n")}\n`).toMatchFileSnapshot("../docs/rules.md");
});

test("the wording of every rule's findings and fixes is as reviewed", async () => {
  const render = ({ severity, file, text, message, related = [], fixes }) => [
    `  ${severity} in ${file}${text && `, at ${text.split(/\r?\n/)[0].slice(0, 60).trim()}`}`,
    `    ${message}`,
    ...related.map((note) => `    note: ${note.message}`),
    ...(fixes?.() ?? []).map(
      ({ title, isSafe, isPreferred }) => `    ${isSafe ? "safe " : isPreferred ? "preferred " : ""}fix: ${title}`,
    ),
  ];
  const blocks = RULES.flatMap(({ code, example }) =>
    [["the manual's example", example.bad], ...casesOf(code, "reported")].map(([title, files]) => {
      const findings = findingsIn(team(files)).filter((finding) => finding.code === code);
      return [`${code}: ${title}`, ...findings.flatMap(render)].join("\n");
    }),
  );
  await expect(`${blocks.join("\n\n")}\n`).toMatchFileSnapshot("rules/messages.txt");
});
