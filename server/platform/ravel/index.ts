/** What the Ravel runtime does, as of 0.7.0. For a new release, start here. */
import type { Policy } from "../../../schemas/tools-json";

export const RAVEL_PACKAGE = "@runravel/ravel";

/** Releases in this range are known to refuse the forms that Ravel's website shows. */
export const KNOWN_RELEASES = "<0.8.0-0";

/** What a new plugin depends on. */
export const RAVEL_RANGE = "^0.7.0";

/** The built-in that runs any shell command. */
export const SHELL_TOOL = "Bash";

/** The built-in that fetches any URL. */
export const WEB_TOOL = "WebFetch";

/** The built-ins that show a file's content, also outside the working directory. */
export const FILE_READERS: readonly string[] = ["Read", "Grep"];

/** The policy of a grant that names none, and of an unmatched call when the file has no `defaultPolicy`. */
export const IMPLIED_POLICY: Policy = "ask";

export interface RuntimeTool {
  readonly name: string;
  readonly family: "builtin" | "office" | "memory";
  readonly description: string;
  readonly writes: boolean;
}

function family(name: RuntimeTool["family"], writes: boolean, tools: Record<string, string>): RuntimeTool[] {
  return Object.entries(tools).map(([tool, description]) => ({ name: tool, family: name, description, writes }));
}

export const RUNTIME_TOOLS: readonly RuntimeTool[] = [
  ...family("builtin", false, {
    Read: "Reads a file.",
    Glob: "Finds files by name.",
    Grep: "Searches the text of files.",
    WebSearch: "Searches the web.",
    WebFetch: "Fetches a web page.",
    TodoWrite: "Keeps the agent's own task list.",
  }),
  ...family("builtin", true, {
    Bash: "Runs a shell command.",
    Write: "Writes a file.",
    Edit: "Changes a file.",
    NotebookEdit: "Changes a Jupyter notebook.",
    Task: "Starts a subagent.",
  }),
  ...family("office", true, {
    send_email: "Sends an email.",
    send_proposal: "Sends a proposal to a prospect.",
    deliver_to_client: "Delivers work to a client.",
  }),
  ...family("memory", false, {
    mem_text_get: "Reads text from memory.",
    mem_json_get: "Reads a JSON value from memory.",
    mem_keys: "Lists the keys in memory.",
    mem_queue_list: "Lists a queue in memory.",
  }),
  ...family("memory", true, {
    mem_text_set: "Writes text to memory.",
    mem_json_set: "Writes a JSON value to memory.",
    mem_json_merge: "Merges into a JSON value in memory.",
    mem_queue_append: "Adds to a queue in memory.",
    mem_queue_clear: "Removes items from a queue in memory.",
  }),
];

const BY_GRANT_NAME = new Map(
  RUNTIME_TOOLS.map((tool) => [tool.family === "builtin" ? tool.name.toLowerCase() : tool.name, tool]),
);

/** The tool that a grant of this name offers. A built-in is offered by its name in any letter case. */
export function runtimeToolFor(grantName: string): RuntimeTool | undefined {
  const tool = BY_GRANT_NAME.get(grantName.toLowerCase());
  return tool?.family === "builtin" || tool?.name === grantName ? tool : undefined;
}

/** A grant that is no tool: it lets the memory tools write to org memory. */
export const ORG_WRITE_FLAG = "mem_allow_org_write";

/** Offered without a grant unless `builtins` is `none`, and `auto` unless a grant says otherwise. */
export const DEFAULT_BUILTINS: readonly string[] = ["Read", "Glob", "Grep"];

/** The Agent SDK allows these itself, inside the working directory, before Ravel's policy is asked. */
export const SELF_ALLOWED_BUILTINS: readonly string[] = [...DEFAULT_BUILTINS, "TodoWrite"];

/** Office tools bring their own actions, which are registered before any plugin's. */
export const OFFICE_ACTIONS: readonly string[] = RUNTIME_TOOLS.filter((tool) => tool.family === "office").map(
  (tool) => tool.name,
);

/** The MCP server under which Ravel offers each in-process family. */
export const RUNTIME_SERVERS = { office: "office", memory: "mem", plugin: "plugin" } as const;

export const LONGEST_CALL_NAME = 128;

export function sanitizeName(name: string): string {
  return name.replace(/[^A-Za-z0-9_-]/g, "_");
}

/** Ravel's client first gives a tool's name its plain Unicode form, without invisible characters. */
export function sanitizeToolName(name: string): string {
  return /^[\w-]*$/.test(name) ? name : sanitizeName(name.normalize("NFKC").replace(/[\p{Cf}\p{Co}\p{Cn}]/gu, ""));
}

/** Ravel's client takes a server of this name for an editor, and offers only two tools of it. */
export const EDITOR_SERVER = "ide";
const EDITOR_TOOLS = ["executeCode", "getDiagnostics"].map((tool) => callName(EDITOR_SERVER, tool));

export function isDroppedByClient(call: string): boolean {
  return call.startsWith(`mcp__${EDITOR_SERVER}__`) && !EDITOR_TOOLS.includes(call);
}

/** Ravel's client does not start with a server of this name. */
export const REFUSED_SERVER = "claude-in-chrome";

/** How long Ravel's client waits for a server to connect, given the value of MCP_TIMEOUT. */
export function patienceMs(setting = ""): number {
  return parseInt(setting, 10) || 30_000;
}

/** The name under which a call to an MCP tool reaches the policy. */
export function callName(server: string, tool: string): string {
  return `mcp__${sanitizeName(server)}__${sanitizeToolName(tool)}`;
}

export function pluginCall(tool: string): string {
  return callName(RUNTIME_SERVERS.plugin, tool);
}

/** The short name that a grant may use, and the name of the action that runs on approval. */
export function bareName(call: string): string {
  const separator = call.lastIndexOf("__");
  return separator < 0 ? call : call.slice(separator + 2);
}

export type HandlerRole = "tool" | "action";

export const CONTEXT_MEMBERS: Readonly<Record<HandlerRole, readonly string[]>> = {
  tool: ["memory", "nodeId", "managerNodeId", "teamScope", "cwd", "env"],
  action: ["memory", "nodeId", "cwd", "runId", "managerNodeId", "teamScope"],
};

export const MEMORY_METHODS: readonly string[] = ["get", "set", "list"];

/** Shown on Ravel's website, and absent from every known release. */
export const WEBSITE_MEMORY_METHODS: readonly string[] = ["append"];

/** Helpers exported by the package that neither read nor write. */
export const PURE_HELPERS: readonly string[] = ["json", "lockKey", "resolveScope", "isPluginDefinition"];

/** What Ravel expands in a header value, from the agent's whole `.env` chain. */
export const HEADER_VARIABLE = /\$\{([A-Z_][A-Z0-9_]*)\}/g;

/** What the Agent SDK then expands in every text of a server's settings, from the process environment alone. */
export const SDK_VARIABLE = /\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\}/g;

/** Expands as the Agent SDK does, which takes any text for a name and ends a default at a second `:-`. */
export function expandLikeSdk(text: string, valueOf: (key: string) => string | undefined): string {
  return text.replace(/\$\{([^}]+)\}/g, (written, inside: string) => {
    const [key = "", fallback] = inside.split(":-");
    return valueOf(key) ?? fallback ?? written;
  });
}

/** The env keys that Ravel and the Agent SDK read themselves. */
export const OWN_ENV_KEY = /^(?:ANTHROPIC|CLAUDE|RAVEL)_/;

export const FRONTMATTER = /^(---\r?\n)([\s\S]*?)\r?\n---\r?\n?([\s\S]*)$/;

/** Whether Ravel looks for a child agent in a sub-folder of this name. */
export function canHoldAgent(folderName: string): boolean {
  return folderName !== "processes" && !folderName.startsWith(".");
}

/** Ravel understands only `^`, `~` and exact pins, and reads a missing part as 0. Anything else always matches. */
export function satisfiesPin(version: string, pin: string): boolean {
  const parse = (text: string): RegExpExecArray | null => /^([\^~]?)\s*(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(text.trim());
  const [have, want] = [parse(version), parse(pin)];
  if (!have || !want) return true;
  const [major = 0, minor = 0, patch = 0] = [2, 3, 4].map((part) => Number(have[part] ?? 0) - Number(want[part] ?? 0));
  if (major !== 0) return false;
  if (want[1] === "^" && Number(want[2]) > 0 && minor > 0) return true;
  return minor === 0 && (want[1] ? patch >= 0 : patch === 0);
}

/** All that the package exports at run time. No earlier release exports anything else. */
export const PACKAGE_EXPORTS: readonly string[] = [
  ...["definePlugin", "isPluginDefinition", "json", "readJson", "withLock", "lockKey", "queueAppend", "queueClear"],
  ...["resolveScope", "MemoryStore", "buildGenericMemoryServer", "GENERIC_MEMORY_TOOL_NAMES", "App", "SdkEngine"],
  ...["FakeEngine", "assembleMcpServers", "TOOL_CATALOG", "BUILTIN_TOOLS", "isCatalogTool", "isMemoryWriteTool"],
  ...["lintRegistry", "LINT_CODES", "declaredEnv", "parseManifest", "satisfiesRange", "runtimeVersion"],
];
