/**
 * The one door through which the CLI and the language server reach the inner layers.
 * This file holds what every feature needs, and each file beside it holds one feature.
 */
import type { Range } from "vscode-languageserver-textdocument";
import type { Location } from "../base/location";
import { memoByObject } from "../base/memo";
import { isWithin } from "../base/paths";
import { filesOf, type Role, roleOf } from "../model/team/file-roles";
import type { Project } from "../model/team/project";
import type { Agent } from "../model/team/team";
import type { ComponentReader } from "../readers/facts/component";
import type { CursorReader } from "../readers/cursor";
import type { PluginReader } from "../readers/facts/code";
import type { ServerReader } from "../readers/facts/server";
import { RULES } from "../rules";
import { eachOnce } from "../rules/support/configured";
import { type Finding, inSteps } from "../rules/support/rule";
import { type Checker, createChecker, type FailureListener } from "../rules/support/run";
import type * as source from "../analysis";
import type * as cursor from "../analysis/cursor";
import type * as masking from "../runtime/masking/ravel-text";
import { realDisk } from "../workspace/disk";
import { rangeIn } from "../workspace/positions";
import { type Host, Workspace } from "../workspace/workspace";

export { groupBy, uniqueBy } from "../base/collections";
export { LIMITS } from "../base/limits";
export { getOrAdd, sameItems } from "../base/memo";
export { canonical, isWithin, nameOf, parentOf, relative, upward } from "../base/paths";
export { maskSecrets } from "../base/secrets";
export { count, didYouMean, list, messageOf, nearMiss, printable, quote } from "../base/wording";
export type { Change } from "../edits/change";
export type { Provider } from "../model/contracts/providers";
export type { TextFile } from "../readers/document";
export type { Note } from "../readers/facts/code";
export type { RunOptions } from "../runtime";
export { offsetIn } from "../workspace/positions";
export { isSearchedFor } from "../workspace/survey";
export type { Agent, Finding, Location, Project };

/** A workspace and its findings. */
export class Engine extends Workspace {
  /** The rules that need only declarations and grants, and those that need the code of handlers. */
  readonly checkers: { readonly declarations: Checker; readonly code: Checker };
  readonly findingsIn = memoByObject((project: Project): readonly Finding[] =>
    eachOnce([...this.checkers.declarations.findingsIn(project), ...this.checkers.code.findingsIn(project)]),
  );
  /** For text that is no file's, such as code with an edit tried out. The first call loads TypeScript's parser. */
  readonly parser = { readPlugin, sourceCursor };

  constructor(paths: readonly string[], onFailure: FailureListener, host: Host = realHost()) {
    super(host, paths);
    const { declarations, code } = inSteps(RULES);
    this.checkers = { declarations: createChecker(declarations, onFailure), code: createChecker(code, onFailure) };
  }

  /** The findings in, or about, the paths that were asked for. */
  findings(findingsIn = this.findingsIn): Finding[] {
    return this.projects().flatMap((project) => this.askedAbout(findingsIn(project)));
  }

  askedAbout(findings: readonly Finding[]): Finding[] {
    return findings.filter(({ at, subject }) => this.isAskedAbout(at.path) || this.isAskedAbout(subject));
  }

  /** The agents of every team, including those outside the paths that were asked for. */
  agents(): Agent[] {
    return this.projects().flatMap(({ teams }) => teams.flatMap(({ agents }) => agents));
  }

  /** The files of ours at or below a path. */
  filesBelow(path: string): string[] {
    return this.projects().flatMap((project) => filesOf(project).filter((file) => isWithin(path, file)));
  }

  /** Undefined for a file that is not ours. */
  placeOf(path: string): { project: Project; role: Role } | undefined {
    for (const project of this.projects()) {
      const role = roleOf(project, path);
      if (role) return { project, role };
    }
    return undefined;
  }

  rangeOf(at: Location): Range {
    return rangeIn(this.files.read(at.path), at);
  }
}

export function realHost(currentFolder?: string): Host {
  // Only process.env itself knows that Windows ignores the case of a name.
  const processEnv = { has: (key: string): boolean => Object.hasOwn(process.env, key) };
  return { disk: realDisk, readPlugin, readComponent, readServer, processEnv, masked, currentFolder };
}

// eslint-disable-next-line @typescript-eslint/no-require-imports -- TypeScript's parser loads with the first code to read.
const analysis = (): typeof source => require("../analysis") as typeof source;

const readPlugin: PluginReader = (...args) => analysis().readPlugin(...args);

const readComponent: ComponentReader = (...args) => analysis().readComponent(...args);

const readServer: ServerReader = (...args) => analysis().readServer(...args);

const masked: Host["masked"] = (...args) =>
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Only a failure that Ravel has recorded needs it.
  (require("../runtime/masking/ravel-text") as typeof masking).maskedRavelText(...args);

const sourceCursor: CursorReader = (file, offset) =>
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- As above.
  (require("../analysis/cursor") as typeof cursor).sourceCursor(file, offset);
