import { locationKey } from "../../base/location";
import { FILE_PRINTERS } from "../../base/programs";
import { quote } from "../../base/wording";
import { closeReaders, restrict } from "../../edits/fixes/policies";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { onlyLooks } from "../../model/access/places";
import { handlerOfCall } from "../../model/access/tool-code";
import { FILE_READERS, WEB_TOOL } from "../../platform/ravel";
import type { Note } from "../../readers/facts/code";
import { grantsFile, jsonFile } from "../support/examples";
import { namesOf, policyLocation } from "../support/notes";
import type { Rule } from "../support/rule";

/** How a tool takes part. Its message is a verb phrase. */
type Part = Partial<Note> & Pick<Note, "message"> & { readonly tool: ToolAccess };

export const leakPath: Rule = {
  code: "leak-path",
  severity: "warning",
  needsCode: true,
  summary: "With no approval, an agent can both reach secrets and send them to a place that the model chooses.",
  explanation:
    "Text that an agent reads can tell it what to do. Ravel gives every agent Read and Grep unless `builtins` is `none`, and does not keep them to its working directory, so they read the team's `.env`. A tool reaches secrets too if the model chooses the path that it reads, or if its result holds one. WebFetch, the office tools, and a tool whose host or recipient comes from a parameter can send them on. Close either side, or give the two jobs to different agents. Bash has [`ungated-shell`](#ungated-shell).",
  example: {
    bad: { "tools.json": grantsFile(["WebFetch", "auto"]) },
    good: { "tools.json": jsonFile({ builtins: "none", tools: [{ name: "WebFetch", policy: "auto" }] }) },
  },
  *agent(agent) {
    if (agent.config?.isComplete === false) return;
    const unasked = accessOf(agent).tools.filter(({ policy }) => policy === "auto");
    const senders = partsAmong(unasked, sending);
    const readers = senders.length > 0 ? partsAmong(unasked, reading) : [];
    const [reader] = readers;
    if (!reader) return;
    const tools = readers.map(({ tool }) => tool);
    const alike = readers.filter(({ message }) => message === reader.message).map(({ tool }) => tool);
    const closing = tools.some(({ reason }) => reason === "default-builtin")
      ? `set "builtins" to "none"${tools.some(({ grant }) => grant) ? ` and deny ${namesOf(tools.filter(({ grant }) => grant))}` : ""}`
      : `deny ${namesOf(tools)}`;
    for (const sender of senders) {
      const at = policyLocation(sender.tool);
      if (!at) continue;
      const name = quote(sender.tool.name);
      yield {
        at,
        message: `With no approval, ${namesOf(alike)} can ${reader.message}, and ${name} can ${sender.message}. Text that this agent reads could make it leak a secret. Deny ${name}, or ${closing}.`,
        related: [...readers, sender].flatMap(({ tool, message, at: place = policyLocation(tool) }) =>
          place && locationKey(place) !== locationKey(at)
            ? [{ at: place, message: `${quote(tool.name)} can ${message}.` }]
            : [],
        ),
        fixes: () => [...closeReaders(tools), ...restrict([sender.tool])],
      };
    }
  },
};

function partsAmong(
  tools: readonly ToolAccess[],
  partOf: (tool: ToolAccess) => Omit<Part, "tool"> | undefined,
): Part[] {
  const parts: Part[] = [];
  for (const tool of tools) {
    const part = partOf(tool);
    if (part) parts.push({ ...part, tool });
  }
  return parts;
}

function sending(tool: ToolAccess): Omit<Part, "tool"> | undefined {
  if (tool.call === WEB_TOOL) return { message: "send to any address" };
  if (tool.family === "office") return { message: "send to anyone" };
  const [chosen] = handlerOfCall(tool)?.facts?.chosenDestinations ?? [];
  return chosen && { at: chosen.at, message: `send to wherever ${parameter(chosen.value)} says` };
}

function reading(tool: ToolAccess): Omit<Part, "tool"> | undefined {
  if (FILE_READERS.includes(tool.call)) return { message: "read any file, .env included" };
  const {
    exposedSecrets = [],
    unsafeInputs = [],
    reads = [],
    effects = [],
    unreadCalls = [],
  } = handlerOfCall(tool)?.facts ?? {};
  const [secret] = exposedSecrets;
  if (secret)
    return {
      at: secret.at,
      message: `give the model ${secret.variable === "*" ? "every variable" : quote(secret.variable)}`,
    };
  const isRead = (name: string): boolean =>
    reads.some((read) => read.kind === "file" && !onlyLooks(read) && read.inputs.includes(name));
  const isPrinted = (name: string): boolean =>
    [...reads, ...effects, ...unreadCalls].some(
      ({ kind, operation, inputs }) => kind === "process" && FILE_PRINTERS.test(operation) && inputs.includes(name),
    );
  const path = unsafeInputs.find(
    ({ sink, parameter: name }) =>
      (sink === "path" && isRead(name)) || ((sink === "path" || sink === "shell") && isPrinted(name)),
  );
  return path && { at: path.at, message: `read whichever file ${parameter(path.parameter)} names` };
}

function parameter(name: string): string {
  return name === "*" ? "its input" : `its parameter ${quote(name)}`;
}
