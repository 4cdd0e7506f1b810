import { groupBy } from "../../base/collections";
import { usesOfServer } from "../../model/servers/server-uses";
import { serverVerdictOf } from "../../model/servers/server-verdicts";
import { describeHints } from "../../model/servers/server-words";
import type { SourceServer } from "../../model/servers/source-servers";
import type { ServerToolFacts } from "../../readers/facts/server";
import { code, link, paragraphs, plain, section } from "../markdown";
import type { FeatureHost } from "../query";
import { agentList } from "./access";
import { describeEffects, describeVerdict } from "./effects";
import { describeParameters, heading } from "./tools";

export function describeServerTool(host: FeatureHost, server: SourceServer, tool: ServerToolFacts): string {
  const name = tool.name.value;
  const judged = serverVerdictOf(server, name);
  const declarations = (judged?.byDefinitions ?? []).flatMap(({ safety: { mutationIntent: intent } }) =>
    intent ? `Its definition declares ${code(intent.value)} at ${link(host, intent.at)}.` : [],
  );
  const callers = [...groupBy(usesOfServer(server).get(name) ?? [], ({ policy }) => policy)].map(
    ([policy, uses]) => `${policy ? code(policy) : "not known"}: ${agentList(uses.map(({ agent }) => agent))}`,
  );
  return paragraphs(
    heading(name, `tool of the server ${server.name}`),
    tool.description && plain(tool.description.value),
    describeVerdict(judged),
    [`**Hints:** ${describeHints(tool)}.`, ...declarations].join(" "),
    describeEffects(host, "handler", tool.handler),
    section("Who may call it", callers),
    describeParameters(tool.schema.parameters),
  );
}
