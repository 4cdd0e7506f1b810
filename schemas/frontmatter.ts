import * as z from "zod";

const text = z.string().min(1);
const count = z.number().int().positive().optional();

const budgetSchema = z
  .strictObject({
    tokens: count.describe("The most tokens to spend."),
    usd: z.number().positive().optional().describe("The most US dollars to spend."),
    seconds: count.describe("The longest time to run."),
    turns: count.describe("The most turns to take."),
  })
  .optional()
  .describe("Ceilings at which Ravel stops the work.");

/** Ravel fills this key from the body, so it accepts and discards whatever the frontmatter says. */
const replacedByBody = z.unknown().optional().meta({ description: "Ignored: the body is used.", deprecated: true });

export const agentSchema = z.strictObject({
  name: text.describe("The agent's display name. A process may name it as its owner."),
  role: text.optional().describe("The agent's role. A process may name it as its owner."),
  model: text.optional().meta({ description: "A tier or any model id.", examples: ["opus", "sonnet", "haiku"] }),
  autonomy: z
    .enum(["orchestrated", "bounded"])
    .optional()
    .describe(
      "`orchestrated`, the default, acts only on tasks it is given. `bounded` may act alone within its budget.",
    ),
  budget: budgetSchema,
  escalation: z.string().optional().describe("When and how the agent should escalate."),
  systemPrompt: replacedByBody,
});

const TRIGGER_TYPE = "How the process is meant to start. Ravel 0.7 starts none by itself.";

export const processSchema = z.strictObject({
  name: text.describe("The process's name."),
  owner: text.describe("The id, role or name of exactly one agent at or below the one that holds this process."),
  definitionOfDone: text.describe("How to tell that the process is complete."),
  participants: z
    .array(text)
    .optional()
    .describe("The agents that take part, by id, role or name. Shown to operators: it limits nothing."),
  approvals: z.array(text).optional().describe("Shown to operators. It gates nothing: only an `ask` grant does."),
  budget: budgetSchema,
  trigger: z
    .discriminatedUnion("type", [
      z.strictObject({ type: z.literal("manual").describe(TRIGGER_TYPE) }),
      z.strictObject({ type: z.literal("schedule").describe(TRIGGER_TYPE), cron: text.describe("A cron expression.") }),
      z.strictObject({ type: z.literal("event").describe(TRIGGER_TYPE), event: text.describe("The event's name.") }),
    ])
    .optional()
    .describe("How the process is meant to start. Ravel 0.7 only records it: a schedule or an event starts nothing."),
  playbook: replacedByBody,
});
