import { groupBy, isDefined } from "../../base/collections";
import { memo, sameItems } from "../../base/memo";
import { child, upward } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { CallsDocument } from "../../readers/calls";
import type { DefinitionDocument } from "../../readers/definition";
import type { Guard } from "../../readers/guards";
import type { LockDocument, SyncState } from "../../readers/lock";
import type { Settings } from "../../readers/settings";
import type { ProjectLayout } from "./layout";
import type { Sources } from "./sources";
import { type Plugin, Team } from "./team";

/** Any number of teams and definitions that share one lock. Its shape is fixed; what its files say is read on demand. */
export class Project {
  readonly root: string;
  readonly lockPath: string;
  readonly statePath: string;
  readonly teams: readonly Team[];
  readonly plugins: readonly Plugin[];
  /** The folders of agents that have a `plugwright.json` and lie below their team's root. */
  readonly innerSettingsFolders: readonly string[];

  readonly definitions = memo((): readonly DefinitionDocument[] =>
    this.layout.definitions.map(this.sources.definition).filter(isDefined),
  );

  readonly savedCalls = memo((): readonly CallsDocument[] =>
    this.layout.calls.map(this.sources.calls).filter(isDefined),
  );

  /** Each `plugwright.json` above its root, at it or in an agent's folder. Of all but the root's, only the guards apply. */
  readonly settingsAround = memo(
    (): readonly Settings[] =>
      [...upward(this.root).toReversed(), ...this.innerSettingsFolders]
        .map((folder) => this.sources.settings(child(folder, FILES.settings)))
        .filter(isDefined),
    sameItems,
  );

  /** Each covers what lies below its own folder. */
  readonly guards = memo((): readonly Guard[] => this.settingsAround().flatMap(({ guards }) => guards));

  private readonly definitionsById = memo(() => groupBy(this.definitions(), (definition) => definition.id?.value));

  constructor(
    readonly sources: Sources,
    readonly layout: ProjectLayout,
    /** All the projects that were found with it, itself included. */
    readonly neighbours: () => readonly Project[],
  ) {
    this.root = layout.root;
    this.lockPath = child(this.root, FILES.lock);
    this.statePath = child(child(this.root, FILES.stateFolder), FILES.state);
    this.teams = layout.teams.map((team) => new Team(this, team));
    this.plugins = this.teams.flatMap((team) => team.plugins);
    this.innerSettingsFolders = this.teams
      .flatMap(({ agents }) => agents)
      .filter(({ folder, layout }) => folder !== this.root && layout.files.includes(FILES.settings))
      .map(({ folder }) => folder);
  }

  get settings(): Settings | undefined {
    return this.sources.settings(child(this.root, FILES.settings));
  }

  /** The inner settings that are not also the root of another project, which then checks them. */
  get innerSettings(): Settings[] {
    return this.innerSettingsFolders
      .filter((folder) => !this.neighbours().some(({ root }) => root === folder))
      .flatMap((folder) => this.sources.settings(child(folder, FILES.settings)) ?? []);
  }

  get lock(): LockDocument | undefined {
    return this.sources.lock(this.lockPath);
  }

  /** This machine's last tests and syncs. */
  get state(): SyncState | undefined {
    return this.sources.state(this.statePath);
  }

  definitionsWithId(id: string): readonly DefinitionDocument[] {
    return this.definitionsById().get(id) ?? [];
  }

  /** A deleted definition frees its id, so a live one comes first. */
  definitionWithId(id: string): DefinitionDocument | undefined {
    const definitions = this.definitionsWithId(id);
    return definitions.find(({ state }) => state !== "deleted") ?? definitions[0];
  }
}
