import type { SavedStep } from "../../../schemas/calls";
import { child } from "../../base/paths";
import type { Plugin, Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { pick, processVariables, type Variables } from "../environment";
import type { MemoryContents } from "../host/memory";
import type { Conditions } from "../host/protocol";
import { PluginProcess } from "../plugin-process";
import type { RunOptions } from "../run";

/** What one call runs in. */
export interface CallContext {
  readonly options: RunOptions;
  readonly processes: PluginProcesses;
  readonly conditions: Conditions;
  readonly memory: MemoryContents;
  /** In a replay, the step whose result stands in for an MCP server. */
  readonly step?: SavedStep;
}

/** All that a replay's code gets of this machine's environment. */
const SYSTEM_VARIABLES = ["PATH", "TMPDIR", "TEMP", "TMP", "SystemRoot", "ComSpec", "PATHEXT"];

/** One process for each plugin, kept from call to call, since starting one takes most of a call's time. */
export class PluginProcesses {
  private readonly kept = new Map<Plugin, PluginProcess>();
  readonly started: PluginProcess[] = [];

  private constructor(private readonly purpose: "live" | "replay") {}

  static async during<T>(purpose: "live" | "replay", work: (processes: PluginProcesses) => Promise<T>): Promise<T> {
    const processes = new PluginProcesses(purpose);
    try {
      return await work(processes);
    } finally {
      await processes.end();
    }
  }

  of(plugin: Plugin): PluginProcess {
    const known = this.kept.get(plugin);
    const process = known?.isUsable ? known : this.start(plugin);
    this.kept.set(plugin, process);
    return process;
  }

  /** One that no other call shares. */
  start({ team }: Plugin): PluginProcess {
    const env = this.purpose === "live" ? processVariables(team) : replayVariables(team);
    const started = new PluginProcess(team, env);
    this.started.push(started);
    return started;
  }

  async end(): Promise<void> {
    await Promise.all(this.started.map((each) => each.end()));
  }
}

/** The home folder is an empty one, since SDKs look for credentials there. */
function replayVariables({ folder }: Team): Variables {
  const home = child(child(folder, FILES.stateFolder), "home");
  return { ...pick(process.env, SYSTEM_VARIABLES), HOME: home, USERPROFILE: home, TZ: "UTC" };
}
