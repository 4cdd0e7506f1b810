import { quote } from "../../base/wording";
import { unwrapSchema } from "../../edits/fixes/schema";
import { DIALECT_NOTE, websiteForm } from "../support/dialect";
import { pluginSource } from "../support/examples";
import type { Rule } from "../support/rule";

const withSchema = (schema: string): string =>
  `import { z } from "zod";\n\n${pluginSource({ tools: [`{ name: "echo", description: "…", schema: ${schema}, handler: async (input) => input }`] })}`;

export const schemaNotShape: Rule = {
  code: "schema-not-shape",
  severity: "error",
  summary: "A tool's `schema` is `z.object(…)` or a JSON Schema, and Ravel needs a plain object of zod types.",
  explanation: `Ravel 0.7 then offers the model no parameters, and the handler never gets its input. A JSON Schema is always an error. For \`z.object\`: ${DIALECT_NOTE}`,
  example: {
    bad: { "plugin.ts": withSchema("z.object({ text: z.string() })") },
    good: { "plugin.ts": withSchema("{ text: z.string() }") },
  },
  *plugin(plugin) {
    for (const {
      name,
      schema: { form, at },
    } of plugin.facts.tools.items) {
      const harm = `Ravel 0.7 offers ${quote(name.value)} with no parameters, and its handler never gets the input`;
      if (form === "zod-object")
        yield websiteForm(plugin.team, {
          at,
          message: `${harm}. Remove z.object(…) and keep the object inside it.`,
          fixes: () => unwrapSchema(plugin, at),
        });
      if (form === "json-schema" || form === "zod-type")
        yield { at, message: `${harm}. Write the schema as a plain object of zod types, such as { id: z.string() }.` };
    }
  },
};
