/** The facts about a plugin's or a server's files, apart from what they define. */
import * as ts from "typescript";
import { flatMap, isDefined } from "../base/collections";
import { type Document, obstacleProblem, type Problem, type TextFile } from "../readers/document";
import type { CodeFacts } from "../readers/facts/code";
import type { ModuleLoader } from "./evaluator/modules";
import type { Parsed } from "./evaluator/parse";
import { outline } from "./outline";
import { NOTHING_OUTSIDE } from "./outside-tools";

export const NO_CODE = { prepareHandlers: () => false, outsideTools: () => NOTHING_OUTSIDE };

export function unreadableCode(path: string, file: TextFile | undefined): CodeFacts {
  const problems = file?.obstacle ? [obstacleProblem(path, file.obstacle)] : [];
  return { path, isBroken: true, problems, modules: [path], silences: [], outline, ...NO_CODE };
}

/** A syntax error hides the entry's other problems. `consequence` says what such an error leads to. */
export function codeFacts(
  { path, problems }: Pick<Document, "path" | "problems">,
  loader: ModuleLoader,
  consequence: string,
): Omit<CodeFacts, keyof typeof NO_CODE> {
  const locals = [...loader.reached.values()].filter(isDefined);
  const syntax = flatMap(locals, (module) => syntaxProblem(module, consequence));
  return {
    path,
    isBroken: syntax.length > 0,
    problems: syntax.length > 0 ? syntax : problems,
    modules: [...new Set([path, ...loader.reached.keys()])],
    silences: flatMap(locals, ({ silences }) => silences),
    outline,
  };
}

/** Only the first, since the parser's later errors mostly follow from it. */
function syntaxProblem({ file, errors: [error] }: Parsed, consequence: string): Problem[] {
  if (!error) return [];
  const at = { path: file.fileName, start: error.start, end: Math.min(error.start + error.length, file.text.length) };
  const cause = ts.flattenDiagnosticMessageText(error.messageText, " ");
  return [{ code: "syntax", at, message: `${cause} ${consequence}`, isCommonSyntax: true }];
}
