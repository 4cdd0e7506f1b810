/**
 * Notes which parameters the handler has examined so far, and for what. It does not ask what follows from a check, so it
 * can take an alarm off and never proves anything.
 */
import * as ts from "typescript";
import { lastStatementOf } from "../evaluator/syntax";
import { withOrigin } from "../evaluator/origins";
import {
  chainOf,
  type External,
  GLOBAL,
  HOLE,
  isKnown,
  optionsOf,
  patternOf,
  stringOf,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { classify } from "../packages/classify";
import { SPECIAL } from "./characters";
import { cleaningByMatch } from "./patterns";
import { EVERYTHING, type Source, type SourceFinder } from "./sources";

const VALIDATES =
  /^(?:is[A-Z]|assert|check|ensure|valid|verify|satisfies|test|match|minimatch|astify|(?:safeP|p)arse|<call>)/;
const CHECKS_NUMBER = /^\.(?:Number\.)?is(?:NaN|Finite|Integer|SafeInteger)$/;
const LOOKS_UP = /^(?:includes|has|indexOf|hasOwn|hasOwnProperty)$/;

export class InputChecks {
  private readonly treated = new Map<string, string>();

  constructor(private readonly finder: SourceFinder) {}

  /** Whether the code has dealt with any of these characters in the parameter. */
  covers({ name, treated }: Source, characters: string): boolean {
    const all = treated + (this.treated.get(name) ?? "") + (this.treated.get(EVERYTHING) ?? "");
    return characters.split("").some((each) => all.includes(each));
  }

  calledMethod(owner: Value, name: string, args: readonly Value[]): void {
    const [first = UNKNOWN] = args;
    this.finder.calledMethod(owner, name);
    if (/^(?:match|matchAll|search)$/.test(name)) this.note(owner, cleaningByMatch(first).treated);
    else if (name === "startsWith") this.note(owner, optionsOf(first).map(treatedByPrefix).join(""));
    else if (name === "endsWith") this.note(owner, "@");
    else if (LOOKS_UP.test(name)) {
      this.note(owner, optionsOf(first).map(treatedBySearch).join(""));
      for (const arg of args) this.note(arg, SPECIAL);
    } else if (VALIDATES.test(name)) for (const arg of args) this.note(arg, SPECIAL);
  }

  calledExternal(callee: External, args: readonly Value[]): void {
    const { names, row, file } = classify(callee);
    const [name = "", first = UNKNOWN] = [names.at(-1), args[0]];
    const { module, path, parent = UNKNOWN } = callee;
    if (row?.does === "parses-by-schema") {
      const parsed = withOrigin(UNKNOWN, { kind: "parsed", value: first, schema: parent });
      for (const source of this.finder.of(parsed)) this.add(source, source.treated);
    } else if (CHECKS_NUMBER.test(path)) for (const source of this.finder.of(first)) this.add(source, SPECIAL);
    else if (module === GLOBAL || module === "path") {
      if (LOOKS_UP.test(name) || chainOf(callee).some((link) => link.args)) this.calledMethod(parent, name, args);
    } else if (!row || row.does === "harmless") {
      const isValidator = name === "default" && /valid|match|inside|^is-/.test(module);
      this.calledMethod(parent, isValidator || (file && name === "<call>") ? "validate" : name, args);
    }
  }

  /** Code that reads the host of a URL mostly does so to check it. */
  readMember(owner: External, key: string): void {
    if (/^(?:host|hostname|origin)$/.test(key) && /\.(?:URL|parse)\(\)$/.test(owner.path))
      for (const arg of owner.args ?? []) this.note(arg, "@");
  }

  tested(value: Value, site: ts.Node): void {
    if (isKnown(value)) return;
    const isKey = ts.isElementAccessExpression(site) && value.kind === "unknown" && !isItself(value, site);
    this.note(value, isKey ? SPECIAL : treatedByComparison(site));
  }

  private note(value: Value, characters: string): void {
    if (characters === "") return;
    // A check of a length or a position says nothing of the text.
    for (const source of this.finder.of(value)) if (source.absent !== SPECIAL) this.add(source, characters);
  }

  private add({ kind, name }: Source, characters: string): void {
    if (kind === "parameter")
      this.treated.set(name, [...new Set((this.treated.get(name) ?? "") + characters)].join(""));
  }
}

/** Whether the value is what the access gives, and not its key. */
function isItself(value: Value, site: ts.Node): boolean {
  return value.kind === "unknown" && value.origin?.kind === "member" && value.origin.site === site;
}

/** A folder's name with no separator after it is also the start of its siblings' names. */
function treatedByPrefix(prefix: Value): string {
  const text = patternOf(prefix);
  if (text.startsWith("..") || text === ".") return ".";
  if (text === "/" || /^\w+:\/\/./.test(text)) return "@";
  const mayEndInSeparator = text === HOLE && prefix.kind === "unknown" && prefix.pattern === undefined;
  return /[^:/.][/\\]+$/.test(text) || mayEndInSeparator ? "/" : text.startsWith(HOLE) ? "@" : "";
}

function treatedBySearch(sought: Value): string {
  const text = stringOf(sought);
  if (text === undefined) return SPECIAL;
  return /\w\.\w/.test(text) ? "@" : /\w|^\.$|:\/\//.test(text) ? "" : text;
}

/**
 * The characters that a comparison rules out, for its operand `site`. Comparing with a constant counts only if other
 * values are rejected.
 */
function treatedByComparison(site: ts.Node): string {
  const isType = ts.isTypeOfExpression(site.parent);
  const operand = isType ? site.parent : site;
  const { parent } = operand;
  const operator = ts.isBinaryExpression(parent) ? (ts.tokenToString(parent.operatorToken.kind) ?? "") : "";
  if (!ts.isBinaryExpression(parent) || !/^[=!]==?$/.test(operator)) return "";
  const other = parent.left === operand ? parent.right : parent.left;
  const isRefusal = operator.startsWith("!") && leadsToThrow(parent);
  if (!ts.isStringLiteralLike(other))
    return isType || /^(?:undefined|null|true|false|-?\d+)$/.test(other.getText()) ? "" : SPECIAL;
  if (isType) return other.text === "number" && operator.startsWith("!") ? SPECIAL : "";
  return other.text === ".." ? "." : isRefusal && other.text !== "" ? SPECIAL : "";
}

function leadsToThrow(condition: ts.Node): boolean {
  const check = ts.findAncestor(condition, ts.isStatement);
  const branch = check && ts.isIfStatement(check) ? check.thenStatement : undefined;
  const last = lastStatementOf(branch);
  return last !== undefined && ts.isThrowStatement(last);
}
