import picomatch from "picomatch";
import { type SafetyClassName, SAFETY_CLASSES } from "../../schemas/settings";
import { type Policy, policySchema } from "../../schemas/tools-json";
import { parentOf } from "../base/paths";
import type { DataNode } from "./data";
import type { DataDocument } from "./document";

/** One entry of `guards` in `plugwright.json`. */
export interface Guard {
  readonly node: DataNode;
  /** The folder of its file. It covers everything below. */
  readonly folder: string;
  /** Absent when the guard goes by class alone. */
  readonly tools: GlobList | undefined;
  readonly class: DataNode<SafetyClassName> | undefined;
  readonly atMost: DataNode<Policy>;
  readonly except: GlobList;
  readonly reason: string | undefined;
}

/** Its tests take all the names of one tool or one agent. */
export interface GlobList {
  readonly entries: readonly Glob[];
  /** Some entry matches, and no entry that starts with `!` does. */
  matches(names: readonly string[]): boolean;
}

export interface Glob {
  readonly node: DataNode<string>;
  readonly isNegated: boolean;
  matches(names: readonly string[]): boolean;
}

/** A guard with a problem of its own is left out, since it may say more or less than was meant. */
export function readGuards({ path, root, problems, isBroken }: DataDocument): Guard[] {
  const faults = problems.map(({ node }) => node?.path ?? []);
  return (isBroken ? [] : root.get("guards").items()).flatMap((node) => {
    const atMost = node.get("atMost").oneOf(policySchema.options);
    if (!atMost || faults.some(([key, index]) => key === "guards" && index === node.key)) return [];
    return {
      node,
      folder: parentOf(path),
      tools: node.get("tools").exists ? globList(node.get("tools")) : undefined,
      class: node.get("class").oneOf(SAFETY_CLASSES),
      atMost,
      except: globList(node.get("except")),
      reason: node.get("reason").text()?.value,
    };
  });
}

function globList(list: DataNode): GlobList {
  const entries = list.texts().map((node) => ({ node, ...globOf(node.value) }));
  return { entries, matches: (names) => selects(entries, names) };
}

export function selects(entries: readonly Omit<Glob, "node">[], names: readonly string[]): boolean {
  return (
    entries.some((entry) => !entry.isNegated && entry.matches(names)) &&
    !entries.some((entry) => entry.isNegated && entry.matches(names))
  );
}

export function globOf(text: string): Omit<Glob, "node"> {
  const isNegated = /^!./.test(text);
  const pattern = text.slice(Number(isNegated)).replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
  const isMatch = picomatch(pattern, { dot: true, nonegate: true });
  return { isNegated, matches: (names) => names.some((name) => isMatch(name)) };
}
