import { list, quote } from "../../base/wording";
import { parseActionInput } from "../../edits/fixes/action-input";
import type { Parameter } from "../../readers/facts/code";
import { actionSource, grantsFile, handlerOf, pluginSource } from "../support/examples";
import type { Rule } from "../support/rule";

const budgeting = (cents: string): string =>
  `import { z } from "zod";\n\nconst budget = { cents: z.number().max(5000) };\n\n${pluginSource({
    tools: ['{ name: "budget", description: "…", schema: budget, handler: async () => ({ proposed: true }) }'],
    actions: [
      actionSource(
        "budget",
        handlerOf(`await ctx.memory.set(ctx.teamScope, "budget", String(${cents}));`, "return { ok: true };"),
      ),
    ],
  })}`;

const REFINEMENTS: Readonly<Record<Parameter["refinements"][number], string>> = {
  bounds: "bounds",
  default: "defaults",
  transform: "transforms",
};

export const uncheckedActionInput: Rule = {
  code: "unchecked-action-input",
  severity: "info",
  summary: "An action uses its input without the bounds, defaults or transforms of the tool's schema.",
  explanation:
    "Ravel applies the schema before it runs a handler, but gives an action the input just as the model wrote it. So an amount may be over its limit, and a field with a default may be missing. The quick fix parses the input with the tool's schema, when the tool and the action are in one file.",
  example: {
    bad: { "plugin.ts": budgeting("input.cents"), "tools.json": grantsFile(["budget", "ask"]) },
    good: { "plugin.ts": budgeting("z.object(budget).parse(input).cents") },
  },
  *tool({ plugin, name, facts, code }) {
    const action = code.find(({ role }) => role === "action");
    const raw = action?.facts?.rawInput;
    if (!facts || !action?.holder || !raw) return;
    const { holder } = action;
    const unchecked = facts.schema.parameters.filter(
      (parameter) => parameter.refinements.length > 0 && (raw === "all" || raw.includes(parameter.name)),
    );
    if (unchecked.length === 0) return;
    const lost = new Set(unchecked.flatMap(({ refinements }) => refinements.map((kind) => REFINEMENTS[kind])));
    const fields = list(unchecked.map((parameter) => quote(parameter.name)));
    yield {
      at: action.at,
      message: `The action ${quote(name)} gets the input as the model wrote it, without the ${list([...lost])} that the tool's schema sets for ${fields}. Parse the input with that schema first.`,
      related: [{ at: facts.schema.at, message: "Ravel applies this schema only before the tool's handler." }],
      fixes: () => parseActionInput(plugin, facts, holder),
    };
  },
};
