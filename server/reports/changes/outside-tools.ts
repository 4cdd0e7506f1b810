/** Changes to a plugin's or a server's code that no tool's own calls show. */
import validRange from "semver/ranges/valid";
import { isDefined } from "../../base/collections";
import { parentOf } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { nearestPackage } from "../../model/team/runtime";
import type { Sources } from "../../model/team/sources";
import type { DataNode } from "../../readers/data";
import type { ActionFacts, CodeFacts } from "../../readers/facts/code";
import { DEPENDENCY_SECTIONS } from "../../readers/recognition";
import { callDifferences } from "./calls";
import { both, type Difference, gainedAndLost, transition, undecided, type Versions } from "./change";

/** A plugin or a server. */
export interface Program {
  readonly facts: CodeFacts;
  /** Its tools and actions. */
  readonly items: readonly ActionFacts[];
  readonly sources: Sources;
}

export function hasSameText(programs: Versions<Pick<Program, "facts" | "sources">>): boolean {
  const { before, after } = both(programs, ({ facts, sources }) =>
    facts.modules.map((path) => sources.text(path)?.text),
  );
  return before.length === after.length && before.every((text, index) => text === after[index]);
}

export function programDifferences(programs: Versions<Program | undefined>): Difference[] {
  const { before, after } = programs;
  if (!after || after.facts.isBroken || before?.facts.isBroken) return [];
  const versions = before ? versionDifferences({ before, after }) : [];
  if (before && hasSameText({ before, after })) return versions;
  const outside = both(programs, (program) => (program ? [program.facts.outsideTools()] : []));
  const [imported] = gainedAndLost(
    both(outside, (some) => some.flatMap(({ importedForEffect }) => importedForEffect)),
    ({ value }) => value,
  );
  return [
    ...callDifferences(
      "Its code at load time",
      both(outside, (some) => some.map(({ atLoad }) => atLoad)),
    ),
    ...callDifferences(
      "A resource, prompt or listener",
      both(outside, (some) => some.flatMap(({ callbacks }) => callbacks)),
    ),
    ...imported.map(({ value, at }) => undecided(`It now runs ${quote(value)} at load time, which was not read.`, at)),
    ...(before ? unfollowedDifferences({ before, after }) : []),
    ...versions,
  ];
}

/** A call on a value that was lost may run any function that nothing else was seen to run. */
function unfollowedDifferences(programs: Versions<Program>): Difference[] {
  const { facts, items } = programs.after;
  const { atLoad, callbacks } = facts.outsideTools();
  const followed = [atLoad, ...callbacks, ...items.map(({ handler }) => handler)];
  if (followed.every((code) => code && !code.hasLostTrack)) return [];
  const [gained] = gainedAndLost(
    both(programs, (program) => program.facts.outsideTools().unfollowedCalls),
    ({ value }) => value,
  );
  const [first] = gained;
  const calls = list(
    gained.map(({ value }) => value),
    "and",
    4,
  );
  return first ? [undecided(`Code that Plugwright could not follow to a tool has new calls: ${calls}.`, first.at)] : [];
}

/** Of the packages that its tools call. */
function versionDifferences(programs: Versions<Program>): Difference[] {
  const manifests = both(programs, ({ facts, sources }) => nearestPackage(sources, parentOf(facts.path))?.root);
  const rangeOf = (manifest: DataNode | undefined, name: string): DataNode<string> | undefined =>
    DEPENDENCY_SECTIONS.map((section) => manifest?.get(section).get(name).text()).find(isDefined);
  const called = new Set(programs.after.items.flatMap(({ handler }) => handler?.packages ?? []));
  return [...called].flatMap((name): Difference[] => {
    const { before, after } = both(manifests, (manifest) => rangeOf(manifest, name));
    if (!before || !after || before.value === after.value) return [];
    // A URL or an alias may be any code, and may hold a credential.
    if (!validRange(after.value) && after.value !== "latest")
      return [undecided(`It calls ${quote(name)}, which now comes from another source.`, after.at)];
    const versions = transition(validRange(before.value) ? before.value : "another source", after.value);
    return [{ direction: "other", message: `It calls another version of ${quote(name)} ${versions}.`, at: after.at }];
  });
}
