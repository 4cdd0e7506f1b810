import { quote } from "../../base/wording";
import { toolNameFault } from "../../model/access/tool-name";
import { TOOL_NAME } from "../../platform/mcp/frameworks";
import { LONGEST_CALL_NAME } from "../../platform/ravel";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const invalidToolName: Rule = {
  code: "invalid-tool-name",
  severity: "error",
  summary: "A tool's name holds `__`, or is one that the model API refuses.",
  explanation: `A call arrives as \`mcp__plugin__NAME\`, and Ravel takes the text after the last \`__\` as the name to match with grants and actions. The whole may have at most ${LONGEST_CALL_NAME} characters: letters, digits, \`_\` and \`-\`. In an MCP server it is a warning, for a name that MCP does not allow.`,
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
  *server({ facts }) {
    for (const { name } of facts.tools.filter((tool) => !TOOL_NAME.test(tool.name.value))) {
      const message = `MCP does not allow the name ${quote(name.value)}, so a client may change it or refuse the tool. Use 1 to 128 letters, digits, "_", "-" and ".".`;
      yield { at: name.at, severity: "warning", message };
    }
  },
};
