import type { Plugin } from "../../model/team/team";
import type { HandlerFacts } from "../../readers/facts/code";
import type { Syntax } from "../../readers/syntax";
import { type Edit, type Fix, fix, insert, preferred, replace, safeIf, surround } from "../change";
import { addStatement, enclosingFunction, indentLines, makeAsync } from "../text/code";
import { codeAt, descendants, type Editable, isShorthand, memberNamed, textOf, unwrapped } from "../text/editable";
import { addPrinted } from "../text/lists";
import { print } from "../text/print";
import { marginAt, placed } from "../text/style";

const SUCCESS = "return { ok: true }";
const REPORTS_FAILURE_IN_RESULT = ["fetch", "allSettled"];
const TITLE = "Return { ok: true }";

/** Makes one exit of a handler give the result that Ravel needs. */
export function returnResult(
  plugin: Plugin,
  facts: HandlerFacts,
  { value, at }: HandlerFacts["badResults"][number],
): Fix[] {
  const code = codeAt(plugin, at);
  if (!code) return [];
  const { node } = code;
  if (node.kind === "function" && at.end < node.end) return returnAtEnd(code, failsOnlyByThrowing(facts));
  if (node.kind === "return") return fix(TITLE, [replace({ ...at, end: at.start + "return".length }, SUCCESS)]);
  const handler = enclosingFunction(node);
  if (!handler || (node.parent?.kind !== "return" && node.parent?.kind !== "function")) return [];

  const inner = unwrapped(node);
  if (inner.kind === "object") return completeObject({ ...code, node: inner });
  const isCall = inner.kind === "call";
  const asynchronous = isCall ? makeAsync(code, handler) : [];
  const awaiting = isCall ? "await " : "";
  const afterwards = value === "nothing" ? returnAfter(code, awaiting) : undefined;
  if (afterwards) return fix(TITLE, asynchronous, afterwards);
  const [open, close] = node.parent.kind === "function" ? ["({", "})"] : ["{", "}"];
  const wrapped = surround(node, `${open} ok: true, result: ${awaiting}`, ` ${close}`);
  return fix("Return it as { ok: true, result }", asynchronous, wrapped);
}

/** For an action. An early exit, or the end after a `catch`, is as likely to be a failure, so that comes first. */
export function returnOutcome(plugin: Plugin, facts: HandlerFacts, exit: HandlerFacts["badResults"][number]): Fix[] {
  const code = codeAt(plugin, exit.at);
  if (!code) return [];
  const { node, style } = code;
  const failure = print({ ok: false, error: "The action did not complete." }, style, "inline");
  const failing = (edit: Edit): Fix[] => fix("Return { ok: false, error }", [edit]);
  if (node.parent?.kind === "return" && node.kind === "keyword" && ["false", "null"].includes(node.value ?? ""))
    return failing(replace(node, failure));

  // To report success for an action that does nothing would only hide that.
  const success = isEmptyBody(node) ? [] : returnResult(plugin, facts, exit);
  if (node.kind === "return")
    return [...failing(insert(node.path, node.start + "return".length, ` ${failure}`)), ...success];
  const body = node.kind === "function" ? node.children.at(-1) : undefined;
  const isOtherwiseDone = body?.kind === "block" && (isEmptyBody(node) || descendants(body).some(isSuccess));
  return isOtherwiseDone
    ? [...failing(addStatement({ ...code, node: body }, `return ${failure}`)), ...success]
    : preferred(success);
}

function isEmptyBody({ kind, children }: Syntax): boolean {
  return kind === "function" && children.at(-1)?.kind === "block" && children.at(-1)?.children.length === 0;
}

function isSuccess({ kind, key, children: [value] }: Syntax): boolean {
  return kind === "property" && key?.value === "ok" && value?.kind === "keyword" && value.value === "true";
}

/** A helper, a package or another system may report a failure in a result that the action drops. */
function failsOnlyByThrowing({ functions, unread, effects }: HandlerFacts): boolean {
  return functions.length === 1 && unread.length === 0 && effects.every(({ scope }) => scope !== "external");
}

/** On Ravel's website, reaching the end means success. With other exits, a check or an empty body, that is only a guess. */
function returnAtEnd(handler: Editable, isFailureThrown: boolean): Fix[] {
  const body = handler.node.children.at(-1);
  if (body?.kind !== "block") return [];
  const { returnType } = handler.node;
  const isVoid = returnType && [":void", ":Promise<void>"].includes(textOf(handler, returnType).replace(/\s/g, ""));
  const untyped = isVoid ? [replace(returnType, "")] : [];
  const mayHideFailure = (node: Syntax): boolean =>
    node.kind === "branch" ||
    (node.kind === "return" && enclosingFunction(node)?.start === handler.node.start) ||
    (node.kind === "name" && REPORTS_FAILURE_IN_RESULT.includes(node.value ?? ""));
  const isOnlyExit = !descendants(body).some(mayHideFailure);
  const isCertain = isFailureThrown && isOnlyExit && body.children.length > 0;
  return safeIf(isCertain, fix(TITLE, untyped, [addStatement({ ...handler, node: body }, SUCCESS)]));
}

/** Runs the expression as a statement first. Undefined where a second statement has no room. */
function returnAfter(expression: Editable, awaiting: string): Edit[] | undefined {
  const { node, text, style } = expression;
  const { parent } = node;
  const margin = marginAt(text, node.start);
  const success = `\n${SUCCESS}${style.semicolon}`;
  if (parent?.kind === "function") {
    const inner = margin + style.indent;
    return [
      insert(node.path, node.start, placed(`{\n${awaiting}`, style, inner)),
      ...indentLines(expression),
      insert(node.path, node.end, style.semicolon + placed(success, style, inner) + placed("\n}", style, margin)),
    ];
  }
  if (parent?.parent?.kind !== "block") return undefined;
  const keyword = { path: node.path, start: parent.start, end: node.start };
  return [replace(keyword, awaiting), insert(node.path, parent.end, placed(success, style, margin))];
}

/** A flag under another name is renamed, so that a failure stays one. */
function completeObject(object: Editable): Fix[] {
  const flag = memberNamed(object.node, "success");
  if (!flag?.key) return fix("Add ok: true", addPrinted(object, ["ok: true"], object.node.children[0]));
  return fix('Change "success" to "ok"', [replace(flag.key, isShorthand(flag) ? "ok: success" : "ok")]);
}
