import { quote } from "../../base/wording";
import { restrict } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { isGrave, mostSevere } from "../../model/access/safety";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import { callPath, policyLocation } from "../support/notes";
import type { Rule } from "../support/rule";

export const ungatedEffect: Rule = {
  code: "ungated-effect",
  severity: "warning",
  summary: "A tool with no declaration provably deletes or writes externally, and an agent runs it `auto`.",
  explanation:
    "No person sees the call first. Grant it `ask` and move the work to an action, or declare what it does. Office tools count, since they are meant as external writes.",
  example: {
    bad: {
      "plugin.ts": pluginSource({
        tools: [
          toolSource("forget", 'async () => (await fetch("https://crm.example/contacts/1", { method: "DELETE" })).ok'),
        ],
      }),
      "tools.json": grantsFile(["forget", "auto"]),
    },
    good: { "tools.json": grantsFile(["forget", "deny"]) },
  },
  *agent(agent) {
    for (const tool of accessOf(agent).tools) {
      if (tool.policy !== "auto" || tool.safety?.isDeclared || tool.grant?.isValid === false) continue;
      const effect = mostSevere(
        tool.facts?.handler?.effects.filter((each) => each.evidence === "proof" && isGrave(each)) ?? [],
      );
      const at = (effect ?? tool.family === "office") && policyLocation(tool);
      if (!at) continue;
      const deed = effect?.summary ?? "reaches people outside the team";
      yield {
        at,
        message: `${quote(tool.name)} ${deed}, and this agent runs it without approval. Grant it "ask"${effect ? " and move the work to an action" : ""}.`,
        related: effect && callPath(effect, "The handler"),
        fixes: () => restrict([tool]),
      };
    }
  },
};
