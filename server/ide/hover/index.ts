import { covers, type Location } from "../../base/location";
import { uniqueBy } from "../../base/collections";
import { serverOf } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { paragraphs } from "../markdown";
import { type Mention, mentionsAt } from "../names/mentions";
import { agentsOfApproval, toolsNamed } from "../names/tools";
import { positionAt } from "../position";
import type { Query } from "../query";
import { agentList, describeAccess, describeAction, describeGrant, describePluginTool } from "./access";
import { describeEffectsEntry } from "./declared-effects";
import { describeField, fieldAt } from "./fields";
import { describeGuardEntry } from "./guards";
import { describeDependency, describeDependents, describeOperation, describePlugin, describeServer } from "./plugins";
import { describeServerTool } from "./server-tools";
import { describeAgent, describeEnvKey, describeMember } from "./team";
import { heading } from "./tools";

export interface Hover {
  readonly at: Location;
  readonly markdown: string;
}

/** One bare grant may cover a tool of every server, and one template may name any number of tools. */
const MOST_SUBJECTS = 4;

export function hoverAt(query: Query): Hover | undefined {
  // A guard is described as a whole, and not by each tool that it selects.
  const mentions = query.role.kind === "settings" ? [] : mentionsAt(query);
  const at = mentions[0]?.places().find((place) => covers(place, query.file.path, query.offset));
  if (!at) return keyHover(query);
  const texts = uniqueBy(
    mentions.flatMap((mention) => describe(query, mention, mentions)).filter(Boolean),
    (text) => text,
  );
  const more = texts.length - MOST_SUBJECTS;
  const shown = more > 0 ? [...texts.slice(0, MOST_SUBJECTS), `And ${more} more.`] : texts;
  return shown.length > 0 ? { at, markdown: shown.join("\n\n---\n\n") } : undefined;
}

function describe({ host, project }: Query, mention: Mention, together: readonly Mention[]): string | string[] {
  const { name } = mention;
  switch (mention.kind) {
    case "tool":
      return describePluginTool(host, mention);
    case "server-tool":
      return describeServerTool(host, mention.server, mention.item);
    case "action":
      return describeAction(host, mention);
    case "grant":
      return describeGrant(host, mention.agent, mention.grant);
    case "call":
      return toolsNamed(mention.agent, name).map((tool) => describeAccess(host, tool));
    case "approval":
      return agentsOfApproval(mention.agent, mention.process, name).flatMap((agent) =>
        toolsNamed(agent, name).map((tool) => paragraphs(`For ${agentList([agent])}:`, describeAccess(host, tool))),
      );
    case "operation":
      return describeOperation(host, project, mention.definition, mention.operation);
    case "server":
      return describeServer(host, serverOf(mention.agent, mention.config));
    case "plugin":
      return paragraphs(describePlugin(host, project, mention.node), describeDependents(project, mention.node));
    case "dependency":
      return describeDependency(host, project, mention.edge);
    case "env":
      return describeEnvKey(host, name, [...new Set(together.flatMap(agentsSupplied))]);
    case "member":
      return describeMember(host, mention.agent, name);
    case "agent":
      return describeAgent(host, mention.agent);
    case "guard":
      return [];
  }
}

/** An entry of a `.env` file also reaches the agents below it, unless they have their own. */
function agentsSupplied(mention: Mention): readonly Agent[] {
  if (mention.kind !== "env") return [];
  return mention.isEntry ? mention.agents.flatMap((agent) => agent.subtree()) : mention.agents;
}

/** A key of a format, or one of its fixed values, a rule's code, or an entry of `effects` or `guards`. */
function keyHover(query: Query): Hover | undefined {
  const { schema, node, slot, token } = positionAt(query) ?? {};
  if (!schema || !node?.parent || !token?.text) return undefined;
  const { at, text } = token;
  const keyed = slot === "key" ? node.parent.get(text) : node;
  const isSettings = query.role.kind === "settings";
  const entry = isSettings ? (describeEffectsEntry(query, keyed) ?? describeGuardEntry(query, keyed, slot)) : undefined;
  if (entry !== undefined) return { at, markdown: entry };
  const rule = isSettings ? query.host.rules.find(({ code }) => code === text) : undefined;
  if (rule) return { at, markdown: paragraphs(heading(text, `rule, ${rule.severity} by default`), rule.summary) };

  const field = fieldAt(schema, keyed);
  if (!field?.description || (slot !== "key" && !field.options.includes(text))) return undefined;
  const what = `${field.isRequired ? "" : "optional "}${field.type}`;
  return { at, markdown: paragraphs(heading(String(keyed.key), what), describeField(field)) };
}
