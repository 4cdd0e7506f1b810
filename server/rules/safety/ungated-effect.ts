import { quote } from "../../base/wording";
import { restrict } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { undeclaredHarm } from "../../model/access/objections";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import { callPath, gatingAdvice, policyLocation } from "../support/notes";
import type { Rule } from "../support/rule";

export const ungatedEffect: Rule = {
  code: "ungated-effect",
  severity: "warning",
  needsCode: true,
  summary:
    "A tool with no safety declaration deletes something or writes to an outside system, and runs without approval.",
  explanation:
    "No person sees the call first. Set the tool to `ask` and move its work to an action of the same name, or set it to `deny`. It is reported only when the code proves the effect. Office tools such as `send_email` count too, since they are meant to reach people outside the team.",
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
      const effect = undeclaredHarm(tool);
      const at = (effect ?? tool.family === "office") && policyLocation(tool);
      if (!at) continue;
      const deed = effect?.summary ?? "reaches people outside the team";
      yield {
        at,
        message: `${quote(tool.name)} ${deed}, and this agent runs it without approval. ${gatingAdvice(agent, tool.call)}`,
        related: effect && callPath(effect, "The handler"),
        fixes: () => restrict([tool]),
      };
    }
  },
};
