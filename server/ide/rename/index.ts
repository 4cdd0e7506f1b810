import { covers, type Location } from "../../base/location";
import { quote } from "../../base/wording";
import { dependencyGraph, isDangling } from "../../model/definitions/dependencies";
import { projectsBelow } from "../../model/access/guard-targets";
import { serverOf } from "../../model/access/servers";
import { FRONTMATTER } from "../../platform/ravel";
import { type Mention, mentionsAt } from "../names/mentions";
import { agentsOfApproval, pluginToolsNamed, toolsOfGrant } from "../names/tools";
import type { Query } from "../query";
import { pluginRenaming, serverRenaming } from "./plugin";
import { Refusal, type Renaming } from "./renaming";
import { toolRenaming } from "./tool";

/**
 * Undefined unless the cursor is on the very text of one of our names, so that the editor's own rename gets every
 * identifier. Throws a `Refusal` for a name of ours that cannot be renamed.
 */
export function renamingAt(query: Query): (Renaming & { readonly at: Location }) | undefined {
  for (const mention of mentionsAt(query)) {
    const written = writtenAt(query, mention);
    const renaming = written && renamingOf(query, mention);
    if (renaming) return { ...renaming, at: within(query, written, renaming.name) };
  }
  // An editor takes frontmatter for a Markdown heading, and its own rename would replace all of it.
  if (isInFrontmatter(query))
    throw new Refusal("Here, only the name of a tool in a plugin.ts can be renamed. Edit this text by hand.");
  return undefined;
}

function isInFrontmatter({ role, file, offset }: Query): boolean {
  const [, opening, fields] = ((role.kind === "agent" || role.kind === "process") && FRONTMATTER.exec(file.text)) || [];
  return opening !== undefined && offset <= opening.length + (fields?.length ?? 0);
}

function renamingOf(query: Query, mention: Mention): Renaming | undefined {
  const { name } = mention;
  switch (mention.kind) {
    case "tool":
    case "action":
      return toolRenaming(query, mention);
    case "grant": {
      const [tool] = pluginToolsNamed(mention.agent, name);
      if (tool) return toolRenaming(query, tool);
      const [other] = toolsOfGrant(mention.agent, mention.grant);
      if (other && other.family !== "plugin")
        throw new Refusal(
          `${quote(name)} gets its name from ${other.server ? "its MCP server" : "Ravel"}, so it cannot be renamed here.`,
        );
      throw new Refusal(`${quote(name)} cannot be renamed, because no tool in this agent's plugin.ts has that name.`);
    }
    case "call": {
      const [tool] = pluginToolsNamed(mention.agent, name);
      if (tool) return toolRenaming(query, tool);
      throw new Refusal(`${quote(name)} cannot be renamed here, because it is no tool of this agent's plugin.ts.`);
    }
    case "approval": {
      const tools = agentsOfApproval(mention.agent, mention.process, name).flatMap((agent) =>
        pluginToolsNamed(agent, name),
      );
      if (tools.some(({ item }) => item.spelling?.path !== tools[0]?.item.spelling?.path))
        throw new Refusal(
          `${quote(name)} may mean the tools of several plugins. Rename one of them where it is defined.`,
        );
      return tools[0] && toolRenaming(query, tools[0]);
    }
    case "plugin":
      return pluginRenaming(query, mention.node);
    case "dependency":
      if (mention.edge.to) return pluginRenaming(query, mention.edge.to);
      throw new Refusal(
        `${quote(name)} ${isDangling(mention.edge) ? "names no plugin in this project" : "is the UUID of a plugin on a RevoEngine instance"}, so it cannot be renamed here.`,
      );
    case "server": {
      const { definition, provider } = serverOf(mention.agent, mention.config);
      const node = definition && dependencyGraph(query.project).nodes.find((each) => each.definition === definition);
      return node ? pluginRenaming(query, node) : serverRenaming(provider);
    }
    case "guard":
      // Its own file may lie above several projects, and a rename stays within one.
      if (mention.isGlob || projectsBelow(query.project).length > 1 || mentionsAt(query).length > 1)
        throw new Refusal("This entry may mean several things. Rename one of them where it is defined.");
      return renamingOf(query, mention.target);
    default:
      return undefined;
  }
}

/** In code: the literal or key that spells the name, or the fixed text of a template or sum that computes it. */
function writtenAt({ role, file, offset }: Query, mention: Mention): Location | undefined {
  const [site, spelling] = mention.places();
  if (role.kind !== "source") return site;
  if (spelling) return covers(spelling, file.path, offset) ? spelling : undefined;
  const before = file.text.slice(site?.start, offset);
  const outsideStrings = before.replace(/\$\{[^}]*\}/g, "").replace(/(["'`]).*?\1/g, "");
  return /["'`]/.test(outsideStrings) && !outsideStrings.includes("${") ? site : undefined;
}

/** The name without its quotes, and without the `mcp__plugin__` before it. */
function within({ file }: Query, at: Location, name: string): Location {
  const index = file.text.slice(at.start, at.end).lastIndexOf(name);
  return index < 0 ? at : { ...at, start: at.start + index, end: at.start + index + name.length };
}
