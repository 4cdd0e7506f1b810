import { fileURLToPath } from "node:url";
import type { StackFrame } from "../../../schemas/try";
import { canonical, parentOf } from "../../base/paths";
import { messageOf } from "../../base/wording";
import { isThirdParty } from "../../platform/ravel/specifiers";
import type { Failure } from "./protocol";

/** A stack frame, or the place that Node prints above an import that fails. */
const FRAME = /^(?:\s+at (?:async )?(?:(.*?) \()?)?((?:file:\/\/|\/|[A-Za-z]:[\\/]).*?):(\d+)(?::(\d+))?\)?$/gm;
const MOST_CAUSES = 5;

/** An error with its causes, and the lines of the team's own code that it passed through. */
export function failureOf(error: unknown): Failure {
  const chain = new Set([error]);
  for (const each of chain) {
    const causes: unknown[] = each instanceof AggregateError ? each.errors : each instanceof Error ? [each.cause] : [];
    for (const cause of causes) if (cause !== undefined && chain.size <= MOST_CAUSES) chain.add(cause);
  }
  const stack = [...chain].map(ownFrames).find((frames) => frames.length > 0);
  const [text = "", ...causes] = new Set([...chain].map(describe).filter((each, index) => each || index === 0));
  const location = stack?.[0] && { file: stack[0].file, line: stack[0].line, column: stack[0].column };
  return { error: text, location, stack, causes: causes.length > 0 ? causes : undefined };
}

function describe(error: unknown): string {
  const kind = error instanceof Error && error.name !== "Error" ? error.name : "";
  return [kind, messageOf(error)].filter(Boolean).join(": ");
}

/** Whether the code that called into Node, and so into the guard, belongs to an installed package. */
export function isCalledByPackage(): boolean {
  const [caller] = framesOf(new Error());
  return caller !== undefined && isThirdParty(caller.file);
}

/** Whether the author's own code made the call into the guard, and not Node or a package. */
export function isCalledByAuthor(): boolean {
  const frames = new Error().stack?.split("\n").slice(1) ?? [];
  const caller = frames.find((frame) => !frame.includes(__filename));
  return caller !== undefined && ownFrames(Object.assign(new Error(), { stack: caller })).length > 0;
}

function ownFrames(error: unknown): StackFrame[] {
  return framesOf(error).filter(({ file }) => !isThirdParty(file));
}

function framesOf(error: unknown): StackFrame[] {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return [...stack.matchAll(FRAME)]
    .map(([, name, file = "", line, column = 1]) => ({
      function: name?.replace(/^Object\./, "").replace(/^<anonymous>$/, "") || undefined,
      file: canonical(file.startsWith("file:") ? fileURLToPath(file) : file),
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => parentOf(file) !== canonical(__dirname));
}

/** An error about a place that no stack passes through. Both numbers count from 0. */
export function errorAt(
  message: string,
  path: string,
  { line, character }: { line: number; character: number },
): Error {
  return Object.assign(new Error(message), { stack: `${path}:${line + 1}:${character + 1}` });
}
