import { toolNameFault } from "../../model/access/tool-name";
import { LONGEST_CALL_NAME } from "../../platform/ravel";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const invalidToolName: Rule = {
  code: "invalid-tool-name",
  severity: "error",
  summary: "A tool's name holds `__`, or is one that the model API refuses.",
  explanation: `A call arrives as \`mcp__plugin__NAME\`, and Ravel takes the text after the last \`__\` as the name to match with grants and actions. The whole may have at most ${LONGEST_CALL_NAME} characters: letters, digits, \`_\` and \`-\`.`,
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("crm__wipe")] }) },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("crm_wipe")] }) },
  },
  *plugin({ facts }) {
    for (const { name } of facts.tools.items) {
      const message = toolNameFault(name.value);
      if (message) yield { at: name.at, message };
    }
  },
};
