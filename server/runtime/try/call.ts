import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import type { TryResult } from "../../../schemas/try";
import { messageOf, quote } from "../../base/wording";
import { backingOf } from "../../model/team/actions";
import { actionsOf } from "../../model/team/catalog";
import { pluginProvider, type ServerProvider } from "../../model/contracts/providers";
import type { Plugin } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import { agentVariables } from "../environment";
import type { CallOutcome, HostCall } from "../host/protocol";
import { connectionOf } from "../mcp/connection";
import { inSession, UNTIMED } from "../mcp/session";
import { InterruptedCall, loadPlugin } from "../plugin";
import type { RunOptions } from "../run";
import { inWorkFolder } from "../state-folder";
import type { TriedTool } from "./target";

export type CallRequest = Pick<HostCall, "input" | "allowWrites">;

export interface Callee {
  readonly runs: NonNullable<TryResult["runs"]>;
  call(request: CallRequest, options: RunOptions): Promise<{ outcome?: CallOutcome; warnings: readonly string[] }>;
}

/** The code that Ravel would run for this call, or why there is none to run. */
export function calleeOf(target: TriedTool): Callee | string {
  const { agent, server, policy } = target;
  if (policy === "auto" && server) return onServer(server.provider, target.name);
  if (policy === "auto" && agent.plugin) return inPlugin(agent.plugin, target, "tool", target.name);

  const name = bareName(target.call);
  const backing = backingOf(target);
  if (backing.kind === "office")
    return `On approval Ravel runs its own office action ${quote(name)}, which cannot be tried here.`;
  // Where the action's name shows only in a run, the likeliest plugin is loaded to find out.
  const unsure = [agent.plugin ?? [], agent.team.plugins].flat().find((plugin) => !actionsOf(plugin).isComplete);
  const owner = backing.kind === "plugin" ? backing.plugin : unsure;
  return owner
    ? inPlugin(owner, target, "action", name)
    : `No action is named ${quote(name)}, so an approved proposal fails.`;
}

function inPlugin(plugin: Plugin, { agent }: TriedTool, role: HostCall["role"], name: string): Callee {
  const manager = agent.children.length > 0 ? agent : (agent.parent ?? agent);
  const identity = { nodeId: agent.id, managerNodeId: manager.id, variables: agentVariables(agent) };
  return {
    runs: { kind: role === "tool" ? "handler" : "action", provider: pluginProvider(plugin).id },
    call: (request, options) =>
      inWorkFolder(agent.team.folder, (cwd) =>
        loadPlugin(plugin, options, { call: { role, name, ...request, cwd, ...identity } }, agent),
      ),
  };
}

function onServer(provider: ServerProvider, name: string): Callee {
  return {
    runs: { kind: "server", provider: provider.id },
    call: async ({ input }, options) => {
      let started: number | undefined;
      return inSession(await connectionOf(provider, options), options, async ({ client, redactor }) => {
        started = performance.now();
        const params = { name, arguments: input as Record<string, unknown> };
        const result = await client.request({ method: "tools/call", params }, CallToolResultSchema, UNTIMED);
        return {
          outcome: { result: redactor.data(result), durationMs: Math.round(performance.now() - started) },
          warnings: [],
        };
      }).catch((error: unknown) => {
        if (started === undefined) throw error;
        const isCancelled = options.signal?.aborted || undefined;
        const cause = isCancelled ? "Cancelled." : messageOf(error);
        throw new InterruptedCall({
          error: `${cause}\nThe call was sent to the server, and may have taken effect.`,
          isCancelled,
          durationMs: Math.round(performance.now() - started),
        });
      });
    },
  };
}
