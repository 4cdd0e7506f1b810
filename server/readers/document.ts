import type { Severity } from "../../schemas/settings";
import { describeBytes, LIMITS } from "../base/limits";
import { type Location, startOf } from "../base/location";
import { DataNode } from "./data";

/** A file's text, without any byte order mark. */
export interface TextFile {
  readonly path: string;
  readonly text: string;
  readonly hasByteOrderMark: boolean;
  /** In an editor, and so likely to change again soon. */
  readonly isInEditor?: boolean;
  /** Why there is no text to read, if so. */
  readonly obstacle?: Obstacle;
}

export type Obstacle =
  | { readonly kind: "not-text" }
  | { readonly kind: "too-large"; readonly limit: number }
  | { readonly kind: "unreadable"; readonly reason: string };

export interface Problem {
  readonly code: "syntax" | "invalid-config" | "unreadable-file";
  readonly message: string;
  readonly at: Location;
  readonly severity?: Severity;
  /** The value or key at fault. */
  readonly node?: DataNode;
  /** What the author probably meant to write at `at`. */
  readonly suggestion?: string;
  /** An editor's own JSON or TypeScript support reports this too. */
  readonly isCommonSyntax?: boolean;
}

/** What every reader returns, besides its facts. */
export interface Document {
  readonly path: string;
  readonly problems: readonly Problem[];
  /** The facts are a guess at half-typed text. They serve completion, and no finding may rest on them. */
  readonly isBroken: boolean;
}

export interface DataDocument extends Document {
  readonly root: DataNode;
}

export function brokenDocument(problem: Problem): DataDocument {
  const { path } = problem.at;
  return { path, problems: [problem], isBroken: true, root: new DataNode(() => startOf(path), undefined) };
}

export function obstacleProblem(path: string, obstacle: Obstacle): Problem {
  const at = startOf(path);
  switch (obstacle.kind) {
    case "not-text":
      return {
        code: "syntax",
        at,
        message: "This is not UTF-8 text: it is binary or saved as UTF-16. Save it as UTF-8.",
      };
    case "too-large":
      return {
        code: "unreadable-file",
        at,
        message: `This file was not checked, because it is over ${describeBytes(obstacle.limit)}. Make it smaller.`,
      };
    case "unreadable":
      return {
        code: "unreadable-file",
        at,
        message: `This file was not checked, because it cannot be read (${obstacle.reason}).`,
      };
  }
}

export function nestingProblem(path: string): Problem {
  const message = `This file was not checked, because it is nested more than ${LIMITS.nesting} levels deep.`;
  return { code: "unreadable-file", at: startOf(path), message };
}

export function byteOrderMarkProblem(path: string, consequence: string): Problem {
  const message = `The file starts with a byte order mark, so ${consequence}. Save it as UTF-8 without BOM.`;
  return { code: "syntax", at: startOf(path), message };
}
