import { isDeepStrictEqual } from "node:util";
import { signal } from "@preact/signals-core";
import { memo, memoByKey } from "../base/memo";
import { canonical, isWithin, parentOf, relative } from "../base/paths";
import { Project } from "../model/team/project";
import type { Sources } from "../model/team/sources";
import type { CodeReaders } from "../readers/facts/component";
import { createClaims } from "./claims";
import type { Disk } from "./disk";
import { createSources } from "./documents";
import { Files } from "./files";
import { findProjects, markedRoot, searchRoots } from "./projects";
import { createRavelState } from "./ravel-state";
import { survey } from "./survey";

export interface Host extends CodeReaders {
  readonly disk: Disk;
  /** The names of the variables in the process environment. */
  readonly processEnv: Sources["processEnv"];
  readonly masked: Sources["masked"];
  /** Where a command was typed. An editor has none, so its workspace folder stands in. */
  readonly currentFolder?: string;
}

/** The projects around a set of paths, kept current as files and buffers change. */
export class Workspace {
  readonly files: Files;
  readonly sources: Sources;
  readonly projects: () => readonly Project[];
  private readonly given = signal<readonly string[]>([]);

  constructor(
    readonly host: Host,
    paths: readonly string[] = [],
  ) {
    const files = (this.files = new Files(host.disk));
    const startFolder = memoByKey((team) => {
      const folder = host.currentFolder ?? this.paths.find((path) => isWithin(path, team)) ?? team;
      // Someone who works in an agent's folder does not start the whole team from there.
      return isWithin(team, folder) ? team : folder;
    });
    const sources = (this.sources = createSources(files, host, {
      processEnv: host.processEnv,
      startFolder,
      masked: host.masked,
      ...createRavelState(files, host.disk),
    }));
    const claims = createClaims(files, sources);
    this.paths = paths;

    const folders = memo(() => this.paths.map((path) => (files.read(path) ? parentOf(path) : path)), isDeepStrictEqual);
    const surveyed = memoByKey((root) => survey(files, sources, root, folders()), isDeepStrictEqual);
    const layouts = memo(() =>
      searchRoots(files, claims, folders()).flatMap((root) => findProjects(files, claims, surveyed(root), folders())),
    );
    let known: readonly Project[] = [];
    // A project whose layout is unchanged keeps its model, and with it every cached result.
    this.projects = memo(() => {
      known = layouts().map(
        (layout) =>
          known.find((project) => isDeepStrictEqual(project.layout, layout)) ??
          new Project(sources, layout, this.projects),
      );
      return known;
    });
  }

  /** The folders or files that the user asked about. */
  get paths(): readonly string[] {
    return this.given.value;
  }

  set paths(paths: readonly string[]) {
    this.given.value = paths;
  }

  /**
   * A path as its project knows it. One that passes through a link to another folder of the same project is named by
   * that folder, as the lock and the settings name it.
   */
  withinProject(path: string): string {
    const { files } = this;
    const folder = files.read(path) ? parentOf(path) : path;
    const root = markedRoot(files, parentOf(folder));
    if (root === undefined || !isWithin(files.realPath(root), files.realPath(folder))) return path;
    return canonical(root, relative(files.realPath(root), files.realPath(folder)), relative(folder, path));
  }

  isAskedAbout(path: string): boolean {
    return this.paths.some((given) => isWithin(given, path));
  }
}
