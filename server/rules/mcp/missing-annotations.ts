import { list, quote } from "../../base/wording";
import { writeProvenHints } from "../../edits/fixes/hints";
import { serverFiles, serverTool } from "../support/examples";
import type { Rule } from "../support/rule";

const LOOK_UP = 'async () => text(await (await fetch("https://tides.example/today")).json())';

export const missingAnnotations: Rule = {
  code: "missing-annotations",
  severity: "info",
  summary: "An MCP server has tools with no hints.",
  explanation:
    "A client takes a tool with neither `readOnlyHint` nor `destructiveHint` for a destructive one, and a directory may reject its server. The fix writes only the hints that the code proves. It writes `readOnlyHint: true` only when all of a tool's code was read and changes nothing, not even the server's own state. It never writes `destructiveHint: false` for a tool that writes, since only you know whether a write just adds.",
  example: {
    bad: serverFiles(serverTool("tide_get", LOOK_UP)),
    good: serverFiles(serverTool("tide_get", LOOK_UP, "{ readOnlyHint: true }")),
  },
  *server(server) {
    const tools = server.facts.tools.filter(({ safety }) => !safety.isDeclared);
    const [first] = tools;
    if (!first) return;
    const names = list(tools.map(({ name }) => quote(name.value)));
    const [verb, pronoun] = tools.length > 1 ? ["have", "them"] : ["has", "it"];
    yield {
      at: first.name.at,
      message: `${names} ${verb} no hints, so clients take ${pronoun} for destructive, and Plugwright has nothing to hold the code against. Add "readOnlyHint" to each tool's "annotations".`,
      fixes: () => writeProvenHints(server, tools),
    };
  },
};
