/** Changes to the guards in `plugwright.json`, by what they forbid and not by how they are grouped or ordered. */
import { isWithin, relative } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { isWiderPolicy } from "../../model/access/guards";
import type { Project } from "../../model/team/project";
import type { Glob, Guard } from "../../readers/guards";
import { both, type Difference, transition, type Versions } from "./change";

/** What a guard says of one entry of its `tools`, or of its whole class. */
interface Limit {
  readonly guard: Guard;
  readonly tools: Glob | undefined;
  /** The folder that it covers, from the project's root. Empty when it covers the whole project. */
  readonly scope: string;
}

export function guardDifferences(projects: Versions<Project>): Difference[] {
  const { before, after } = both(projects, ({ guards, root }) => guards().flatMap((guard) => limitsOf(guard, root)));
  const lifted = before.filter((limit) => !after.some((other) => implies(other, limit)));
  const added = after.filter((limit) => !before.some((other) => implies(other, limit)));
  return [
    ...lifted.map((limit): Difference => {
      const successor = namesake(limit, after);
      const message = `The guard on ${subjectOf(limit)} is ${successor ? "looser" : "gone"} ${transition(termsOf(limit), termsOf(successor))}.`;
      return { direction: "wider", message, at: placeOf(successor ?? limit), isInBase: !successor };
    }),
    ...added.map((limit): Difference => {
      const earlier = namesake(limit, before);
      const message = `The guard on ${subjectOf(limit)} is ${earlier ? "tighter" : "new"} ${transition(termsOf(earlier), termsOf(limit))}.`;
      return { direction: "narrower", message, at: placeOf(limit) };
    }),
  ];
}

/** One that allows `auto` forbids nothing. */
function limitsOf(guard: Guard, root: string): Limit[] {
  if (guard.atMost.value === "auto") return [];
  const scope = isWithin(guard.folder, root) ? "" : `${relative(root, guard.folder)}/`;
  return (guard.tools ? positive(guard.tools.entries) : [undefined]).map((tools) => ({ guard, tools, scope }));
}

/** Whether `strong` forbids all that `weak` does. */
function implies(strong: Limit, weak: Limit): boolean {
  const [one, other] = [strong.guard, weak.guard];
  return (
    weak.scope.startsWith(strong.scope) &&
    !isWiderPolicy(one.atMost.value, other.atMost.value) &&
    (!one.class || one.class.value === other.class?.value) &&
    (!strong.tools || (weak.tools !== undefined && covers(strong.tools, weak.tools))) &&
    areCovered(negative(one.tools?.entries), negative(other.tools?.entries)) &&
    areCovered(positive(one.except.entries), positive(other.except.entries)) &&
    (positive(one.except.entries).length === 0 ||
      areCovered(negative(other.except.entries), negative(one.except.entries)))
  );
}

function areCovered(globs: readonly Glob[], by: readonly Glob[]): boolean {
  return globs.every((glob) => by.some((other) => covers(other, glob)));
}

/** A glob covers a plain name that it matches. Of two globs, only the same text is sure to. */
function covers(glob: Glob, other: Glob): boolean {
  const text = other.node.value.slice(Number(other.isNegated));
  return glob.node.value === other.node.value || (/^[\w./-]+$/.test(text) && glob.matches([text]));
}

function positive(globs: readonly Glob[]): Glob[] {
  return globs.filter(({ isNegated }) => !isNegated);
}

function negative(globs: readonly Glob[] = []): Glob[] {
  return globs.filter(({ isNegated }) => isNegated);
}

function namesake(limit: Limit, others: readonly Limit[]): Limit | undefined {
  return others.find((other) => subjectOf(other) === subjectOf(limit));
}

function subjectOf({ guard, tools }: Limit): string {
  const ofClass = guard.class && `${guard.class.value} tools`;
  return tools ? `${quote(tools.node.value)}${ofClass ? ` among ${ofClass}` : ""}` : (ofClass ?? "");
}

function termsOf(limit: Limit | undefined): string {
  if (!limit) return "no limit";
  const { atMost, tools, except } = limit.guard;
  const exceptions = [...negative(tools?.entries), ...except.entries].map(({ node }) => quote(node.value));
  return `at most ${atMost.value}${limit.scope && ` in ${quote(limit.scope)}`}${exceptions.length > 0 ? `, except ${list(exceptions, "and", Infinity)}` : ""}`;
}

function placeOf({ guard, tools }: Limit): Difference["at"] {
  return (tools?.node ?? guard.class ?? guard.atMost).at;
}
