import type { Location } from "../../base/location";
import { quote } from "../../base/wording";
import { applyEdits, type Edit, replace } from "../../edits/change";
import { renameKey, setText } from "../../edits/text/data";
import { codeAt, isShorthand } from "../../edits/text/editable";
import type { Project } from "../../model/team/project";
import type { Plugin } from "../../model/team/team";
import type { Document } from "../../readers/document";
import type { PluginFacts } from "../../readers/facts/code";
import { shortPath } from "../markdown";
import { factsWith, type FeatureHost } from "../query";

/** Why a name of ours cannot be renamed, as a message for the user. */
export class Refusal extends Error {}

/** A name that can be renamed. */
export interface Renaming {
  readonly name: string;
  /** Throws a `Refusal` for a name that is invalid or taken. */
  editsFor(newName: string): Edit[];
  /** What the user has left to do. */
  notice?(): string | undefined;
}

/** What half-typed text holds is a guess, and a rename must miss nothing. */
export function requireReadable(
  { sources }: Project,
  documents: readonly (Document | undefined)[],
  name: string,
): void {
  for (const document of documents) {
    const path = document?.isBroken ? (document.problems[0]?.at.path ?? document.path) : undefined;
    const mayMention = path !== undefined && (path.endsWith(".ts") || sources.text(path)?.text.includes(name));
    if (mayMention)
      throw new Refusal(`Fix the syntax error in ${shortPath(path)} first, or a use of ${quote(name)} may be missed.`);
  }
}

export function computedName(name: string, at: Location): Refusal {
  return new Refusal(`The name ${quote(name)} is computed in ${shortPath(at.path)}, so it has to be renamed by hand.`);
}

/** Respells a string or a key. `{ name }` keeps its value, as `{ newName: name }`. */
export function respellInCode(plugin: Plugin, at: Location, newName: string): Edit[] {
  const { sources } = plugin.team.project;
  const code = codeAt(plugin, at)?.node;
  if (code?.kind === "string") return setText(sources, at, newName) ?? [];
  const keeps = code && [code, code.parent].some((node) => node && isShorthand(node));
  const value = keeps ? `: ${sources.text(at.path)?.text.slice(at.start, at.end) ?? ""}` : "";
  return (renameKey(sources, at, newName) ?? []).map((edit) => replace(edit.at, edit.text + value));
}

/** Evaluates the edited code, since one string may also feed other names, a branch, a URL or a key. */
export function requireSameCode(
  host: FeatureHost,
  project: Project,
  edits: readonly Edit[],
  names: readonly string[],
): void {
  const paths = new Set(edits.map(({ at }) => at.path));
  for (const plugin of project.plugins.filter(({ facts }) => facts.modules.some((path) => paths.has(path)))) {
    const edited = plugin.facts.modules
      .flatMap((path) => (paths.has(path) ? (project.sources.text(path) ?? []) : []))
      .map((file) => ({
        ...file,
        text: applyEdits(
          file.text,
          edits.filter(({ at }) => at.path === file.path),
        ),
      }));
    if (shapeOf(factsWith(host, plugin, edited), names) === shapeOf(plugin.facts, names)) continue;
    throw new Refusal(
      `Other code in ${shortPath(plugin.path)} relies on the name ${quote(names[0] ?? "")}, so it has to be renamed by hand.`,
    );
  }
}

/** What a rename between these names must leave as it is. */
function shapeOf(
  { name, tools, actions, env, dependencies, loadFaults, isBroken }: PluginFacts,
  names: readonly string[],
): string {
  const blur = (text: string | undefined): string | undefined =>
    text !== undefined && names.includes(text) ? "" : text;
  const items = [...tools.items, ...actions.items].map(({ name: { value }, handler }) => [
    blur(value),
    handler && [handler.trace, handler.functions.length],
  ]);
  const offers = tools.items.map(({ description, schema, safety }) => [
    description === undefined,
    schema.form,
    schema.parameters.length,
    safety.isDeclared,
  ]);
  const texts = [name, ...env.items, ...dependencies.items].map((text) => blur(text?.value));
  return JSON.stringify([items, offers, texts, loadFaults.length, isBroken]);
}
