/** Puts a published plugin to use: the instance's own test and sync, one Assistant message, or one Agent run. */
import type { ProbeReport, PromptReport } from "../../../schemas/remote";
import { LIMITS } from "../../base/limits";
import { messageOf } from "../../base/wording";
import { messageRequest, ROUTES } from "../../platform/revoengine/api";
import { MESSAGE, RUN } from "../../platform/revoengine/replies";
import { findAgent } from "./agents";
import type { Instance, InstanceReply } from "./client";
import { InstanceError } from "./failures";
import type { PublishedPlugin } from "./registry";

const POLL_MS = { first: 250, longest: 2_000 };
/** Any other error status may be the instance's way of reporting a failed test. */
const NOT_ABOUT_THE_PLUGIN = [401, 403, 404, 429];
const RUN_PERMISSIONS =
  "RevoEngine takes no permission setting for a run, so the Agent's policy and the plugin's own decide what waits for approval.";

export async function probe(
  instance: Instance,
  { id, plugin: { uuid }, notes }: PublishedPlugin,
  kind: ProbeReport["kind"],
): Promise<ProbeReport> {
  const { status, body } = await instance.send("POST", ROUTES.pluginAction(uuid, kind)).catch((error: unknown) => {
    const { httpStatus = 0, reply } = error instanceof InstanceError ? error : {};
    if (httpStatus < 400 || NOT_ABOUT_THE_PLUGIN.includes(httpStatus)) throw error;
    return { status: httpStatus, body: reply };
  });
  return instance.redactor.data({ instance: instance.origin, id, uuid, kind, httpStatus: status, reply: body, notes });
}

/** It approves nothing. */
export async function prompt(
  instance: Instance,
  { id, plugin: { uuid }, notes }: PublishedPlugin,
  text: string,
  agent: string | undefined,
): Promise<PromptReport> {
  const result = await (agent === undefined ? message(instance, uuid, text) : run(instance, uuid, text, agent));
  const all = [...notes, ...(agent === undefined ? [] : [RUN_PERMISSIONS])];
  return instance.redactor.data({ instance: instance.origin, id, uuid, ...result, notes: all });
}

type PromptResult = Omit<PromptReport, "instance" | "id" | "uuid" | "notes">;

async function message(instance: Instance, uuid: string, content: string): Promise<PromptResult> {
  return sentOnce("the Assistant's threads", async () => {
    const reply = await instance.send("POST", ROUTES.message, messageRequest(content, uuid), { isRepeatable: false });
    const { outcome, id: threadId, text } = reply.as(MESSAGE);
    return { outcome, threadId, text, reply: reply.body };
  });
}

async function run(instance: Instance, uuid: string, instruction: string, nameOrUuid: string): Promise<PromptResult> {
  const { agentId, name } = await findAgent(instance, nameOrUuid);
  const resultOf = (reply: InstanceReply): PromptResult & { runId: string } => {
    const { outcome, id: runId, text } = reply.as(RUN);
    return { agent: { agentId, name }, outcome, runId, text, reply: reply.body };
  };
  const request = { instruction, pluginIds: [uuid] };
  let result = await sentOnce("the Agent's runs", async () =>
    resultOf(await instance.send("POST", ROUTES.startRun(agentId), request, { isRepeatable: false })),
  );
  const deadline = Date.now() + (instance.options.timeoutMs ?? LIMITS.runMs);
  try {
    for (let wait = POLL_MS.first; result.outcome === "running" && Date.now() < deadline; wait *= 2) {
      await instance.pause(Math.min(wait, POLL_MS.longest));
      result = resultOf(await instance.send("GET", ROUTES.run(result.runId)));
    }
  } catch (error) {
    const fate = `The run ${result.runId} was started, and may still be going on the instance.`;
    throw new InstanceError(instance.redactor.message(`${messageOf(error)} ${fate}`), true);
  }
  return result;
}

async function sentOnce<T>(whereToLook: string, send: () => Promise<T>): Promise<T> {
  return send().catch((error: unknown) => {
    if (!(error instanceof InstanceError && error.isUncertain)) throw error;
    const advice = `The prompt may have run, so it was not sent again. Look among ${whereToLook} on the instance.`;
    throw new InstanceError(`${error.message} ${advice}`, true, error.httpStatus);
  });
}
