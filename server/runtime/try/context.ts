import { mkdir, readdir, rm } from "node:fs/promises";
import type { SavedStep } from "../../../schemas/calls";
import { getOrAdd } from "../../base/memo";
import { child } from "../../base/paths";
import type { Plugin, Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { pick, processVariables, type Variables } from "../processes/environment";
import type { Conditions, Scratch } from "../host/protocol";
import type { MemoryContents } from "../host/ravel/memory";
import { nodeFor, type NodeRuntime } from "../plugin/node";
import { PluginProcess } from "../plugin/plugin-process";
import type { RunOptions } from "../run";
import { makeWorkFolder, removeWorkFolder } from "../storage/state-folder";

/** What one call runs in. */
export interface CallContext {
  readonly options: RunOptions;
  readonly processes: PluginProcesses;
  readonly conditions: Omit<Conditions, "routes" | "scratch">;
  readonly memory: MemoryContents;
  /** In a replay, the step whose result stands in for an MCP server. */
  readonly step?: SavedStep;
}

export interface ProcessSettings extends Pick<RunOptions, "nodePath" | "onInspector"> {
  readonly isReplay?: boolean;
  /** Files and subprocesses are real. */
  readonly allowWrites?: boolean;
}

/** The state of a plugin's modules, which lives from call to call. */
export interface ModuleState {
  /** The variables that the modules read as they loaded. */
  readonly loadedWith: Variables;
  hasBeenCalled: boolean;
}

/** All that a replay's code gets of this machine's environment. */
const SYSTEM_VARIABLES = ["PATH", "TMPDIR", "TEMP", "TMP", "SystemRoot", "ComSpec", "PATHEXT"];

/** One process for each plugin, kept from call to call, since starting one takes most of a call's time. */
export class PluginProcesses {
  readonly started: PluginProcess[] = [];
  readonly modules = new Map<PluginProcess, ModuleState>();
  private readonly kept = new Map<Plugin, PluginProcess>();
  private readonly scratches = new Map<Team, Promise<Scratch>>();
  private readonly nodes = new Map<Team, Promise<NodeRuntime>>();

  private constructor(private readonly settings: ProcessSettings) {}

  static async during<T>(settings: ProcessSettings, work: (processes: PluginProcesses) => Promise<T>): Promise<T> {
    const processes = new PluginProcesses(settings);
    try {
      return await work(processes);
    } finally {
      await processes.end();
      await Promise.allSettled(
        [...processes.scratches.values()].map(async (scratch) =>
          Promise.all(Object.values(await scratch).map(removeWorkFolder)),
        ),
      );
    }
  }

  get wasLeftByDebugger(): boolean {
    return this.started.some((each) => each.wasLeftByDebugger);
  }

  async of(plugin: Plugin): Promise<PluginProcess> {
    const known = this.kept.get(plugin);
    return known?.isUsable ? known : this.start(plugin);
  }

  /** It takes the place of the plugin's earlier one. */
  async start(plugin: Plugin): Promise<PluginProcess> {
    const { team } = plugin;
    const { isReplay, allowWrites, onInspector } = this.settings;
    const [scratch, node] = await Promise.all([
      this.scratchOf(team),
      getOrAdd(this.nodes, team, () => nodeFor(team.folder, this.settings)),
    ]);
    const { temporary } = scratch;
    const env = {
      ...(isReplay ? replayVariables(team) : processVariables(team)),
      ...(!allowWrites && { TMPDIR: temporary, TEMP: temporary, TMP: temporary }),
    };
    // Node's permission model admits no debugger. The guard in the process still holds.
    const started = new PluginProcess(node, plugin, env, allowWrites || onInspector ? undefined : scratch);
    this.started.push(started);
    this.kept.set(plugin, started);
    return started;
  }

  scratchOf(team: Team): Promise<Scratch> {
    return getOrAdd(this.scratches, team, async () => {
      const [cwd, temporary] = [await makeWorkFolder(team.folder), await makeWorkFolder(team.folder)];
      await makeSharedFolder(cwd);
      return { cwd, temporary };
    });
  }

  /** What follows starts as after a restart of Ravel: with modules that are loaded anew, and with empty folders. */
  async restart(): Promise<void> {
    this.modules.clear();
    for (const { cwd, temporary } of await Promise.all(this.scratches.values())) {
      for (const folder of [cwd, temporary])
        for (const name of await readdir(folder)) await rm(child(folder, name), { recursive: true, force: true });
      await makeSharedFolder(cwd);
    }
  }

  async end(): Promise<void> {
    await Promise.all(this.started.map((each) => each.end()));
  }
}

/** Ravel gives the agents of a process this folder to share. */
function makeSharedFolder(cwd: string): Promise<void> {
  return mkdir(child(cwd, "shared"));
}

/** The home folder is an empty one, since SDKs look for credentials there. */
function replayVariables({ folder }: Team): Variables {
  const home = child(child(folder, FILES.stateFolder), "home");
  return { ...pick(process.env, SYSTEM_VARIABLES), HOME: home, USERPROFILE: home, TZ: "UTC" };
}
