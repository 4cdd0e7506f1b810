import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../../base/wording";
import type { DefinitionProvider, ServerProvider } from "../../model/contracts/providers";
import { connectionOf } from "../mcp/connection";
import { inSession, UNTIMED } from "../mcp/session";
import { HttpRefusal, type RunOptions } from "../run";
import type { Called } from "./call";

export async function callServer(
  provider: ServerProvider | DefinitionProvider,
  name: string,
  input: unknown,
  options: RunOptions,
): Promise<Called> {
  let started: number | undefined;
  const durationMs = (): number => Math.round(performance.now() - (started ?? 0));
  return inSession(await connectionOf(provider, options), options, async ({ client, redactor }): Promise<Called> => {
    started = performance.now();
    const params = { name, arguments: input as Record<string, unknown> };
    const result = await client.request({ method: "tools/call", params }, CallToolResultSchema, UNTIMED);
    return { result: redactor.data(result), durationMs: durationMs() };
  }).catch((error: unknown) => {
    if (started === undefined) throw error;
    const isCancelled = options.signal?.aborted || undefined;
    const cause = isCancelled ? "Cancelled." : messageOf(error);
    const text = `${cause}\nThe call was sent to the server, and may have taken effect.`;
    const httpStatus = error instanceof HttpRefusal ? error.httpStatus : undefined;
    return { error: text, httpStatus, isCancelled, isInterrupted: true, durationMs: durationMs() };
  });
}
