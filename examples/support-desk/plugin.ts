/// <reference path="plugwright.d.ts" />
/// <reference types="node" />
import { definePlugin, type PluginToolCtx } from "@runravel/ravel";
import { z } from "zod";
import { Shop } from "./lib/shop.js";

const refund = { order: z.string().describe("The order number."), cents: z.number().int().positive() };

async function tickets({ memory, teamScope }: PluginToolCtx): Promise<unknown[]> {
  return JSON.parse((await memory.get(teamScope, "tickets")) ?? "[]");
}

export default definePlugin({
  name: "desk",
  env: ["SHOP_URL"],
  dependencies: ["house-style"],
  safety: { timeoutMs: 10_000, resultMaxBytes: 65_536 },
  tools: [
    {
      name: "ticket_list",
      description: "List the open tickets.",
      schema: {},
      safety: { mutationIntent: "read", targetScope: "tenant" },
      handler: async (_input, ctx) => tickets(ctx),
    },
    {
      name: "ticket_add",
      description: "File a ticket.",
      schema: { summary: z.string().describe("One line."), priority: z.enum(["normal", "urgent"]) },
      safety: { mutationIntent: "write", reversibility: "reversible", targetScope: "tenant" },
      handler: async (input, ctx) => {
        const open = [...(await tickets(ctx)), input];
        await ctx.memory.set(ctx.teamScope, "tickets", JSON.stringify(open));
        return { open: open.length };
      },
    },
    {
      name: "order_get",
      description: "Look up an order in the shop.",
      schema: { order: refund.order },
      safety: { mutationIntent: "read", targetScope: "external" },
      handler: async (input, ctx) => new Shop(ctx.env).order(String(input.order)),
    },
    {
      name: "refund_issue",
      description: "Propose a refund. It is paid once a person approves.",
      schema: refund,
      safety: {
        mutationIntent: "external",
        reversibility: "irreversible",
        targetScope: "external",
        approvalPolicy: { mode: "always", safetyTier: "external" },
        sideEffectSummary: "Pays money back to the customer.",
      },
      handler: async () => ({ proposed: true }),
    },
  ],
  actions: [
    {
      name: "refund_issue",
      // An action gets the model's input unchecked, and only the root .env, through process.env.
      handler: async (input) => {
        const { order, cents } = z.object(refund).parse(input);
        return { ok: true, result: await new Shop(process.env).refund(order, cents) };
      },
    },
  ],
});
