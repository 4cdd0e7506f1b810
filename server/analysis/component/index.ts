/** Follows one tool's call through a RevoEngine component: each element in turn, with the tool's own entrypoint. */
import * as ts from "typescript";
import { startOf } from "../../base/location";
import { nameOf } from "../../base/paths";
import { quote } from "../../base/wording";
import type { ComponentReader } from "../../readers/facts/component";
import type { TextFile } from "../../readers/document";
import type { UnreadCode } from "../../readers/facts/code";
import { fileObstacle, NOT_FOUND, TOO_DEEP } from "../evaluator/module-obstacles";
import { type ModuleSyntax, moduleSyntax } from "../evaluator/module-syntax";
import { type ModuleObstacle, native, UNKNOWN } from "../evaluator/values";
import { ravelCall } from "../handlers/ravel-caller";
import { traceHandler } from "../handlers/trace";
import { createMachine } from "../packages";
import { runElement } from "./element";
import { ComponentRuntime } from "./runtime";

const NOT_JAVASCRIPT: ModuleObstacle = {
  cause: "is not JavaScript or TypeScript",
  advice: "Plugwright reads no other language.",
};

export const readComponent: ComponentReader = (call, inputs) => {
  const parsed = call.elements.map((path) => parseElement(path, inputs.readFile(path)));
  const elements = parsed.filter((element) => "file" in element);
  const unread = parsed.filter((element) => "message" in element);
  // A later element may depend on what an unread one decides, so no finding rests on the rest.
  if (!elements[0] || unread.length > 0) return { handler: undefined, unread };

  const machine = createMachine(inputs.declared);
  const run = native(() => {
    const runtime = new ComponentRuntime(machine, call);
    for (const element of elements) {
      const { result, idleFunction } = runElement(element, runtime);
      if (idleFunction) unread.push(idleFunction);
      if (!result) break;
      runtime.keepResult(element.file.fileName, result);
    }
    return UNKNOWN;
  });
  const asTool = ravelCall({ handler: run, role: "tool", owner: UNKNOWN, site: elements[0].file });
  const handler = asTool && traceHandler(machine, asTool);
  return { handler, unread: [...unread, ...(handler?.unread ?? [])] };
};

function parseElement(path: string, file: TextFile | undefined): ModuleSyntax | UnreadCode {
  const skipped = ({ cause, advice }: ModuleObstacle, at = startOf(path)): UnreadCode => ({
    at,
    message: `${quote(nameOf(path))}, which ${cause}`,
    advice,
  });
  if (!file) return skipped(NOT_FOUND.file);
  if (!/\.[cm]?[jt]s$/.test(path)) return skipped(NOT_JAVASCRIPT);
  if (file.obstacle) return skipped(fileObstacle(file.obstacle));
  try {
    const syntax = moduleSyntax(file);
    const [error] = syntax.errors;
    if (!error) return syntax;
    const advice = `Correct it: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
    return skipped({ cause: "has a syntax error", advice }, { path, start: error.start, end: error.start });
  } catch (error) {
    if (error instanceof RangeError) return skipped(TOO_DEEP);
    throw error;
  }
}
