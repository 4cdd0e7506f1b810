import { fileURLToPath } from "node:url";
import type { SourcePlace } from "../../../schemas/runs";
import { canonical } from "../../base/paths";
import { messageOf } from "../../base/wording";
import type { Failure } from "./protocol";

/** A stack frame, or the place that Node prints above an import that fails. */
const FRAME = /^(?:\s+at (?:async )?(?:.*? \()?)?((?:file:\/\/|\/|[A-Za-z]:[\\/]).*?):(\d+)(?::(\d+))?\)?$/gm;

/** An error, with the innermost line of the team's own code that it passed through. */
export function failureOf(error: unknown): Failure {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const places = [...stack.matchAll(FRAME)].map(([, file = "", line, column = 1]): SourcePlace => ({
    file: canonical(file.startsWith("file:") ? fileURLToPath(file) : file),
    line: Number(line),
    column: Number(column),
  }));
  const location = places.find(({ file }) => file !== canonical(__filename) && !file.includes("/node_modules/"));
  const kind = error instanceof Error && error.name !== "Error" ? `${error.name}: ` : "";
  return { error: kind + messageOf(error), location };
}

/** An error about a place that no stack passes through. Both numbers count from 0. */
export function errorAt(
  message: string,
  path: string,
  { line, character }: { line: number; character: number },
): Error {
  return Object.assign(new Error(message), { stack: `${path}:${line + 1}:${character + 1}` });
}
