// Writes a fault-free team: units of 50 agents, each unit with one plugin of 20 tools, of which 5 are gated.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

const UNIT = 50;
const TOOLS = 20;
const GRANTS = 8;

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const isGated = (tool) => tool % 4 === 0;
const toolName = (unit, tool) => `shelf${unit}_item${tool}`;

export function writeTeam(root, agents) {
  const write = (name, text) => {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  };
  write("package.json", JSON.stringify({ type: "module", dependencies: { "@runravel/ravel": "^0.7.0" } }));
  write("agent.md", prompt("Head"));
  times(agents - 1, (agent) => {
    const unit = Math.floor(agent / UNIT);
    const leadsUnit = agent % UNIT === 0;
    const folder = leadsUnit ? `shelf${unit}` : `shelf${unit}/clerk${agent}`;
    const granted = times(GRANTS, (offset) => (agent + offset) % TOOLS);
    const tools = granted.map((tool) => ({ name: toolName(unit, tool), policy: isGated(tool) ? "ask" : "auto" }));
    if (leadsUnit) write(`${folder}/plugin.ts`, pluginSource(unit));
    write(`${folder}/agent.md`, prompt(`Clerk ${agent}`));
    write(`${folder}/tools.json`, JSON.stringify({ defaultPolicy: "deny", tools }, null, 2));
  });
}

function prompt(name) {
  return `---\nname: ${name}\nrole: clerk\nmodel: sonnet\nbudget:\n  usd: 2\n---\n${"Keep the shelf in order.\n".repeat(20)}`;
}

/** About 250 lines. */
function pluginSource(unit) {
  const tool = (index) => `    {
      name: "${toolName(unit, index)}",
      description: "Find stock of kind ${index}.",
      schema: { sku: z.string().describe("Article number"), most: z.number().int().optional() },
      handler: async (input, ctx) => {
        const stored = await ctx.memory.get(ctx.teamScope, "stock-${index}");
        const stock = stored ? (JSON.parse(stored) as { sku: string }[]) : [];
        return stock.filter((entry) => entry.sku === input["sku"]);
      },
    },\n`;
  const action = (index) => `    {
      name: "${toolName(unit, index)}",
      handler: async (input, ctx) => {
        if (!ctx.teamScope) return { ok: false, error: "There is no team." };
        await ctx.memory.set(ctx.teamScope, "stock-${index}", JSON.stringify([input]));
        return { ok: true };
      },
    },\n`;
  return `import { definePlugin } from "@runravel/ravel";
import { z } from "zod";

export default definePlugin({
  name: "shelf${unit}",
  tools: [
${times(TOOLS, tool).join("")}  ],
  actions: [
${times(TOOLS, (index) => (isGated(index) ? action(index) : "")).join("")}  ],
});
`;
}
