/// <reference path="plugwright.d.ts" />
import { definePlugin } from "@runravel/ravel";
import { z } from "zod";

export default definePlugin({
  name: "shop",
  safety: { timeoutMs: 10_000, resultMaxBytes: 4096 },
  tools: [
    {
      name: "refund",
      description: "Propose a refund.",
      schema: { order: z.string() },
      safety: { mutationIntent: "external", approvalPolicy: { mode: "always" } },
      handler: async () => ({ proposed: true }),
    },
    {
      name: "customer_delete",
      description: "Delete a customer and their orders.",
      schema: { id: z.string() },
      safety: { mutationIntent: "destructive", reversibility: "irreversible" },
      handler: async ({ id }) => {
        const response = await fetch(`https://shop.example/api/customers/${id}`, { method: "DELETE" });
        return { deleted: response.ok };
      },
    },
  ],
  actions: [],
});
