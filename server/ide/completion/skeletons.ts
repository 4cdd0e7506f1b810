/** What a file needs at the least, offered while it is still empty. */
import { startOf } from "../../base/location";
import { nameOf } from "../../base/paths";
import type { Role } from "../../model/team/file-roles";
import { FILES } from "../../platform/files";
import { RAVEL_PACKAGE } from "../../platform/ravel";
import type { TextFile } from "../../readers/document";
import { escapeSnippet, type Suggestion } from "./choice";

type Skeletons = Readonly<Record<string, string>>;

const PLUGIN = `import { definePlugin } from "${RAVEL_PACKAGE}";

export default definePlugin({
\tname: "\${1:name}",
\ttools: [$0],
});
`;

const TEAM_FILES: Partial<Record<Role["kind"], Skeletons>> = {
  agent: { agent: "---\nname: ${1:Name}\n---\n${2:What this agent does.}\n" },
  process: {
    process: "---\nname: ${1:Name}\nowner: $2\ndefinitionOfDone: ${3:What is true at the end.}\n---\n${4:The steps.}\n",
  },
  calls: { "saved calls": '{\n\t"version": 1,\n\t"steps": [$0]\n}\n' },
  source: { plugin: PLUGIN },
};

function definitions(id: string): Skeletons {
  const limits = { timeoutMs: 10_000, resultMaxBytes: 65_536 };
  const definition = (kind: string, fields: object): string =>
    `${JSON.stringify({ id: "ID", name: "${1:Name}", description: "${2:What it is for.}", kind, ...fields }, null, "\t")}\n`.replace(
      '"ID"',
      () => escapeSnippet(JSON.stringify(id)),
    );
  return {
    skill: definition("skill", { skill: { content: "${3:The instructions.}" } }),
    package: definition("package", {
      package: { externalId: "${3:com.example.name}", content: "${4:The instructions.}", pluginIds: [] },
    }),
    "MCP server": definition("mcp_server", {
      mcpServer: { transport: "streamable_http", url: "${3:https://example.com/mcp}" },
      ...limits,
    }),
    "component tool": definition("tools", { componentId: "$3", mutationIntent: "read", ...limits }),
  };
}

/** An empty definition has no role, since nothing in it shows yet that it is RevoEngine's. */
export function skeletonSuggestions(file: TextFile, offset: number, role: Role | undefined): Suggestion[] {
  const at = { ...startOf(file.path), end: file.text.trimEnd().length };
  if (!/^(?:\w*|\{\})\s*$/.test(file.text) || offset > at.end) return [];
  const name = nameOf(file.path);
  const isHelper = role?.kind === "source" && name !== FILES.plugin;
  const skeletons = name.endsWith(FILES.definitionSuffix)
    ? definitions(name.slice(0, -FILES.definitionSuffix.length))
    : role && !isHelper && TEAM_FILES[role.kind];
  return Object.entries(skeletons || {}).map(([label, snippet]) => ({
    label,
    kind: "snippet",
    documentation: "Fills the file with the fields that it must have.",
    at,
    snippet,
    filter: file.text.startsWith("{") ? `{}${label}` : label,
  }));
}
