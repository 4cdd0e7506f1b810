import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { IconSchema, ToolSchema } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import type { Contract, ToolContract } from "../../../schemas/lock";
import { compareText, isRecord } from "../../base/collections";
import { LIMITS } from "../../base/limits";
import { quote } from "../../base/wording";
import { joinPages, portable, refuseDeepTool } from "../providers/contract";
import { isUnknownMethod } from "./protocol-failure";
import { type McpSession, UNTIMED } from "./session";
import { describeIssue } from "./unreadable-reply";

/** The SDK's own schema refuses a whole page for one bad tool or a null cursor. */
const pageSchema = z.looseObject({ tools: z.unknown(), nextCursor: z.unknown().optional() });

/** Ravel's client is older than an icon's `theme`, and so takes any. */
const toolSchema = ToolSchema.extend({ icons: z.array(IconSchema.omit({ theme: true })).optional() });

interface ToolPage {
  readonly tools: readonly unknown[];
  readonly nextCursor: unknown;
}

export interface ToolList {
  readonly contract: Contract;
  readonly warnings: readonly string[];
  readonly connectMs: number;
}

/** Reads a server's whole contract, and works out how much of it Ravel's stricter client would get. */
export async function listTools(session: McpSession, projectRoot: string): Promise<ToolList> {
  const { client, redactor, workFolder, connectMs } = session;
  const hasCapability = client.getServerCapabilities()?.tools !== undefined;
  const received = await readPages(client).catch((error: unknown) => {
    if (hasCapability || !isUnknownMethod(error)) throw error;
    return [];
  });
  const clean = <T>(value: T): T => portable(redactor.contract(value), projectRoot, workFolder);
  const pages = received.map((page) => page.tools.map((tool) => judged(clean(tool))));
  const all = joinPages(pages).sort((a, b) => compareText(a.tool.name, b.tool.name));
  const tools = all.map(({ tool }) => tool).filter(({ name }) => name !== UNNAMED);
  const malformed = all.filter(({ fault }) => fault !== undefined);

  const [firstPage = []] = pages;
  const blindness = !hasCapability
    ? "no-capability"
    : !["string", "undefined"].includes(typeof received[0]?.nextCursor)
      ? "null-cursor"
      : firstPage.some(({ fault }) => fault !== undefined)
        ? "malformed-tool"
        : undefined;
  const visible = new Set(blindness ? [] : firstPage.map(({ tool }) => tool.name));
  const invisible = tools.map(({ name }) => name).filter((name) => !visible.has(name));
  return {
    contract: {
      tools,
      instructions: clean(client.getInstructions()),
      ...(malformed.length > 0 && { malformed: malformed.map(({ tool }) => tool.name) }),
      ...(invisible.length > 0 && { invisible, invisibleBecause: blindness ?? "paged" }),
    },
    warnings: [
      ...session.warnings(),
      ...redactor.warnings(),
      ...malformed.map(({ tool, fault = "" }) => `The tool ${quote(tool.name)} is malformed: ${fault}.`),
    ],
    connectMs,
  };
}

/** Follows any cursor once, even an empty one. */
async function readPages(client: Client): Promise<ToolPage[]> {
  const pages: ToolPage[] = [];
  const followed = new Set<string>();
  let params = {};
  let total = 0;
  while (pages.length < LIMITS.pages) {
    const { tools, nextCursor } = await client.request({ method: "tools/list", params }, pageSchema, UNTIMED);
    if (!Array.isArray(tools)) throw new Error('The server\'s answer to "tools/list" has no list of tools.');
    total += tools.length;
    if (total > LIMITS.toolsPerServer)
      throw new Error(`The server lists more than the limit of ${LIMITS.toolsPerServer} tools.`);
    tools.forEach(refuseDeepTool);
    pages.push({ tools, nextCursor });
    if (typeof nextCursor !== "string" || followed.has(nextCursor)) return pages;
    followed.add(nextCursor);
    params = { cursor: nextCursor };
  }
  throw new Error(`The server's tool list has more than the limit of ${LIMITS.pages} pages.`);
}

const UNNAMED = "(unnamed)";

/** Of a malformed tool only the name is kept. */
function judged(tool: unknown): { tool: ToolContract; fault?: string } {
  const [issue] = toolSchema.safeParse(tool).error?.issues ?? [];
  if (!issue) return { tool: tool as ToolContract };
  const name = isRecord(tool) && typeof tool.name === "string" ? tool.name : UNNAMED;
  return { tool: { name }, fault: describeIssue(issue) };
}
