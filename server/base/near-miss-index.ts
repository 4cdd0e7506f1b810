import { getOrAdd } from "./memo";

interface TrieNode {
  readonly children: Map<string, TrieNode>;
  /** The positions of the candidates that end here. */
  readonly ends: number[];
  /** The position of the earliest candidate at or below it. */
  readonly first: number;
}

/**
 * Gives what `nearMiss` gives, for many names against the same candidates. A search follows only the prefixes that are
 * within a few edits of the name, so its cost does not grow with the number of candidates.
 */
export function nearMissIndex(candidates: readonly string[]): (written: string) => string | undefined {
  const root: TrieNode = { children: new Map(), ends: [], first: 0 };
  candidates.forEach((candidate, first) => {
    let node = root;
    for (const letter of fold(candidate).split(""))
      node = getOrAdd(node.children, letter, (): TrieNode => ({ children: new Map(), ends: [], first }));
    node.ends.push(first);
  });

  return (written) => {
    const target = fold(written);
    const isEligible = (position: number): boolean => {
      const candidate = candidates[position] ?? written;
      return candidate !== written && Math.abs(candidate.length - written.length) <= 6;
    };
    const mostEdits = target.length < 5 ? 1 : target.length < 12 ? 2 : 3;
    for (let edits = 0; edits <= mostEdits; edits++) {
      const found = candidates[earliestWithin(root, target, edits, isEligible)];
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[-_.\s]/g, "");
}

/** The position of the earliest eligible candidate within this many edits, or Infinity. */
function earliestWithin(
  root: TrieNode,
  target: string,
  edits: number,
  isEligible: (position: number) => boolean,
): number {
  let best = Infinity;
  const visit = (node: TrieNode, from: number, editsLeft: number): void => {
    // Where the next letter matches, taking the match costs no more than any edit would.
    for (let at: TrieNode | undefined = node, offset = from; at && at.first < best; offset++) {
      const wanted = target[offset];
      if (target.length - offset <= editsLeft) best = Math.min(best, at.ends.find(isEligible) ?? Infinity);
      if (editsLeft > 0) {
        if (wanted !== undefined) visit(at, offset + 1, editsLeft - 1);
        for (const [letter, child] of at.children) {
          if (letter === wanted) continue;
          visit(child, offset, editsLeft - 1);
          if (wanted !== undefined) visit(child, offset + 1, editsLeft - 1);
        }
      }
      at = wanted === undefined ? undefined : at.children.get(wanted);
    }
  };
  visit(root, 0, edits);
  return best;
}
