import { type DefinitionKind, kindSchema } from "../../schemas/definition";
import { groupBy, isRecord } from "../base/collections";
import { quote } from "../base/wording";
import { AUTH_FIELDS, COMPONENT_DIGEST, FIELDS_BY_KIND, METADATA_LIMITS } from "../platform/revoengine";
import { BUILTIN_TOOL_NAMES } from "../platform/revoengine/builtin-tools";
import type { DataNode } from "./data";
import type { Problem } from "./document";
import { missingCondition } from "./safety";
import { invalid } from "./validate";

/** The parts of RevoEngine's contract that tie one field to another. What it only implies is a warning. */
export function definitionProblems(
  root: DataNode,
  kind: DefinitionKind | undefined,
  safetyBlocks: readonly DataNode[],
): Problem[] {
  return [
    ...(kind ? fieldsForKind(root, kind) : []),
    ...(kind === "skill" || kind === "package" ? content(root.get(kind)) : []),
    ...(kind === "mcp_server" ? authentication(root.get("mcpServer")) : []),
    ...safetyBlocks.flatMap((block) => missingCondition(block)),
    ...(kind === "tools" ? digest(root.get("componentDigest").text()) : []),
    ...aliases(safetyBlocks.flatMap((block) => block.get("alias").text() ?? [])),
    ...metadata(root.get("metadata")),
  ];
}

function fieldsForKind(root: DataNode, kind: DefinitionKind): Problem[] {
  const { required, forbidden, meaningless } = FIELDS_BY_KIND[kind];
  const present = (keys: readonly string[]): DataNode[] =>
    keys.map((key) => root.get(key)).filter((node) => node.exists);
  const problems: Problem[] = [];
  if (!root.get(required).exists) {
    const meant = kindSchema.options.find((other) => root.get(FIELDS_BY_KIND[other].required).exists);
    const [cause] = present(["kind", meant ? FIELDS_BY_KIND[meant].required : "id"]);
    const advice = meant ? ` Did you mean "kind": "${meant}"?` : "";
    const message = `A plugin of kind "${kind}" needs "${required}".${advice}`;
    problems.push(invalid(cause ?? root, message));
    // A wrong kind is one mistake, however many fields it puts out of place.
    if (meant) return problems;
  }
  for (const node of present(forbidden)) {
    problems.push(
      invalid(node, `RevoEngine refuses "${node.key}" on a plugin of kind "${kind}". Remove it.`, { at: node.keyAt }),
    );
  }
  for (const node of present(meaningless)) {
    const message = `"${node.key}" has no effect on a plugin of kind "${kind}". Remove it.`;
    problems.push(invalid(node, message, { at: node.keyAt, severity: "warning" }));
  }
  return problems;
}

function content(guide: DataNode): Problem[] {
  if (!isRecord(guide.value)) return [];
  const [inline, file] = [guide.get("content"), guide.get("contentFile")];
  if (inline.exists && file.exists) return [invalid(file, 'Give "content" or "contentFile", not both.')];
  return inline.exists || file.exists ? [] : [invalid(guide, `"${guide.key}" needs "content" or "contentFile".`)];
}

function authentication(server: DataNode): Problem[] {
  const problems: Problem[] = [];
  const mode = server.get("authMode").oneOf(Object.keys(AUTH_FIELDS));
  const needed = mode && AUTH_FIELDS[mode.value];
  if (needed && !server.get(needed).exists) {
    problems.push(
      invalid(
        mode,
        `With "authMode": "${mode.value}", RevoEngine needs a credential to send, and none is named. Add "${needed}".`,
        { severity: "warning" },
      ),
    );
  }
  for (const header of server.get("headers").items()) {
    const sources = ["vault", "secretId", "value"].filter((key) => header.get(key).exists);
    if (sources.length === 1 || !isRecord(header.value)) continue;
    const message = 'A header takes its value from exactly one of "vault", "secretId" and "value".';
    problems.push(invalid(header.get("name"), message, { severity: "warning" }));
  }
  return problems;
}

function digest(node: DataNode<string> | undefined): Problem[] {
  if (!node || COMPONENT_DIGEST.test(node.value)) return [];
  const message =
    'This digest can match no component: a digest is "v1:sha256:" and 64 lower-case hex digits. Copy it from RevoEngine, or remove "componentDigest" to use the latest code.';
  return [invalid(node, message, { severity: "warning" })];
}

function aliases(nodes: readonly DataNode<string>[]): Problem[] {
  return [...groupBy(nodes, ({ value }) => value)].flatMap(([alias, namesakes]) => {
    const isBuiltin = BUILTIN_TOOL_NAMES.has(alias);
    const other = isBuiltin ? "One of RevoEngine's built-in tools" : "Another tool of this plugin";
    const message = `${other} is already called ${quote(alias)}, and the model cannot be given two tools of one name. Choose another alias.`;
    return namesakes.slice(isBuiltin ? 0 : 1).map((node) => invalid(node, message, { severity: "warning" }));
  });
}

function metadata(node: DataNode): Problem[] {
  const entries = node.entries();
  const problems = entries
    .filter(([key]) => key.startsWith("__"))
    .map(([key, entry]) =>
      invalid(entry, `RevoEngine reserves the metadata keys that start with "__". Rename ${quote(key)}.`, {
        at: entry.keyAt,
      }),
    );
  if (entries.length > METADATA_LIMITS.keys) {
    problems.push(invalid(node, `"metadata" may have at most ${METADATA_LIMITS.keys} keys.`));
  }
  if (entries.length > 0 && Buffer.byteLength(JSON.stringify(node.value)) > METADATA_LIMITS.bytes) {
    problems.push(invalid(node, `"metadata" may be at most ${METADATA_LIMITS.bytes / 1024} KiB.`));
  }
  return problems;
}
