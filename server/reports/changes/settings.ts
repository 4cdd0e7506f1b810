/** Changes to `plugwright.json` that let more through its checks. */
import { type Level, LEVELS } from "../../../schemas/settings";
import { groupBy } from "../../base/collections";
import { holdsCredential } from "../../base/credential-names";
import { startOf } from "../../base/location";
import { child, relative } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { filesOf } from "../../model/team/file-roles";
import type { Project } from "../../model/team/project";
import { FILES } from "../../platform/files";
import type { Settings } from "../../readers/settings";
import { both, type Difference, directionOf, transition, type Versions } from "./change";
import { guardDifferences } from "./guards";
import { unreadable } from "./unreadable";

/** The rules that stand for safety, each with its default severity. */
export type SafetyRules = ReadonlyMap<string, Level>;

export function settingsDifferences(projects: Versions<Project>, safetyRules: SafetyRules): Difference[] {
  const settings = both(projects, (project) => project.settings);
  const broken = both(projects, (project) => project.settingsAround().find(({ isBroken }) => isBroken));
  if (broken.before ?? broken.after) return unreadable(broken);
  const guards = guardDifferences(projects);
  const texts = both(projects, ({ sources, root }) => sources.text(child(root, FILES.settings))?.text);
  if (texts.before === texts.after) return guards;
  return [
    ...guards,
    ...entryDifferences(settings),
    ...secrecyDifferences(settings),
    ...ruleDifferences(projects, safetyRules),
  ];
}

/** An entry counts as proof. With none, a call may or may not be found to write. */
const LENIENCE = { read: 2, write: 1, "no entry": 1, destructive: 0 };

interface DeclaredEntry {
  /** Its keys in the file. */
  readonly path: readonly string[];
  readonly label: string;
  readonly value: keyof typeof LENIENCE;
}

function entriesOf(settings: Settings | undefined): Map<string, DeclaredEntry> {
  const effects = Object.entries(settings?.effects ?? {}).flatMap(([name, calls]) =>
    Object.entries(calls).map(([call, value]) => ({
      path: ["effects", name, call],
      label: `${quote(call)} in ${quote(name)}`,
      value,
    })),
  );
  const routes = Object.entries(settings?.routes ?? {}).map(([route, value]) => ({
    path: ["routes", route],
    label: quote(route),
    value,
  }));
  return new Map([...effects, ...routes].map((entry) => [JSON.stringify(entry.path), entry]));
}

/** Of `effects` and `routes`. */
function entryDifferences(settings: Versions<Settings | undefined>): Difference[] {
  const entries = both(settings, entriesOf);
  return [...new Map([...entries.before, ...entries.after])].flatMap(([key, { path, label }]) => {
    const { before, after } = both(entries, (each) => each.get(key)?.value ?? "no entry");
    const holder = after === "no entry" ? settings.before : settings.after;
    if (before === after || !holder) return [];
    return {
      direction: directionOf(LENIENCE[before], LENIENCE[after]),
      message: `"${path[0] ?? ""}" says something else of ${label} ${transition(before, after)}.`,
      at: holder.root.descend(path).keyAt,
      isInBase: holder !== settings.after,
    };
  });
}

/** A variable that is not a secret is neither followed through the code nor masked. */
function secrecyDifferences(settings: Versions<Settings | undefined>): Difference[] {
  return Object.keys({ ...settings.before?.env, ...settings.after?.env }).flatMap((name) => {
    const { before, after } = both(
      settings,
      (each) => each?.secrecyOf(name) ?? (holdsCredential(name) ? "secret" : "public"),
    );
    const holder = settings.after?.secrecyOf(name) ? settings.after : settings.before;
    if (before === after || !holder) return [];
    return {
      direction: after === "public" ? "wider" : "narrower",
      message: `The variable ${quote(name)} now counts as ${after} ${transition(before, after)}.`,
      at: holder.root.get("env").get(name).keyAt,
      isInBase: holder !== settings.after,
    };
  });
}

/** Goes by the level that each file ends up with, so that overrides, their order and `ignore` all count. */
function ruleDifferences(projects: Versions<Project>, safetyRules: SafetyRules): Difference[] {
  const { root, settings } = projects.after;
  const files = filesOf(projects.after);
  const asBefore = (path: string): string =>
    projects.before.sources.text(path) ? path : child(projects.before.root, relative(root, path));
  const isIgnored = (path: string): Versions<boolean> => ({
    before: projects.before.settings?.ignores(asBefore(path)) ?? false,
    after: settings?.ignores(path) ?? false,
  });
  const named = (paths: readonly string[]): string => list(paths.map((path) => quote(relative(root, path))));
  const place = (at: Difference["at"] | undefined): Pick<Difference, "at" | "isInBase"> => ({
    at: at ?? startOf(child(settings ? root : projects.before.root, FILES.settings)),
    isInBase: !settings,
  });

  const byIgnoring = groupBy(files, (path) => `${isIgnored(path).before} ${isIgnored(path).after}`);
  const ignoring = (key: string, direction: Difference["direction"], words: string): Difference[] => {
    const paths = byIgnoring.get(key);
    return paths
      ? [{ direction, message: `${words} ${named(paths)}.`, ...place(settings?.root.get("ignore").anchor) }]
      : [];
  };

  const checked = byIgnoring.get("false false") ?? [];
  const mentioned = new Set(
    [projects.before.settings, settings].flatMap((each) => each?.ruleEntries.map(([code]) => code) ?? []),
  );
  const levels = [...safetyRules]
    .filter(([code]) => mentioned.has(code))
    .flatMap(([code, byDefault]) => {
      const levelsIn = (path: string): Versions<Level> => ({
        before: projects.before.settings?.levelOf(code, asBefore(path)) ?? byDefault,
        after: settings?.levelOf(code, path) ?? byDefault,
      });
      return [...groupBy(checked, (path) => Object.values(levelsIn(path)).join()).values()].flatMap(
        (paths): Difference[] => {
          const { before, after } = levelsIn(paths[0]);
          if (before === after) return [];
          const direction = directionOf(LEVELS.indexOf(before), LEVELS.indexOf(after));
          const where = paths.length === checked.length ? "" : ` in ${named(paths)}`;
          const entry = settings?.ruleEntries.findLast(([each, node]) => each === code && node.value === after)?.[1];
          const message = `The rule ${code} is ${direction === "wider" ? "looser" : "stricter"}${where} ${transition(before, after)}.`;
          return [{ direction, message, ...place(entry?.keyAt) }];
        },
      );
    });
  return [
    ...ignoring("false true", "wider", 'No rule or guard is checked any more, through "ignore", in'),
    ...ignoring("true false", "narrower", 'Rules and guards are now checked, since "ignore" no longer covers'),
    ...levels,
  ];
}
