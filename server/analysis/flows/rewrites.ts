/** Rewrites a call that is given a template, so that the template's values are no longer part of its text. */
import * as ts from "typescript";
import type { Sink, UnsafeInput } from "../../readers/facts/flows";
import { isWrapper } from "../evaluator/syntax";
import { HOLE } from "../evaluator/values";
import { locate } from "../locate";

type Rewrite = UnsafeInput["rewrite"];

/** A template's source text with a hole for each value, and the source of those. */
interface Template {
  readonly node: ts.TemplateExpression;
  readonly text: string;
  readonly values: readonly string[];
}

const NUMBERS_PLACEHOLDERS = /^(?:pg|pg-pool|@neondatabase\/serverless|@vercel\/postgres)$/;
const TAKES_QUESTION_MARKS = /^(?:mysql2?|mariadb|better-sqlite3|sqlite3?)$/;
const LIST_FORMS = new Map([
  ["exec", "execFile"],
  ["execSync", "execFileSync"],
]);

/** `way` is the parameter's path to the call. There is a rewrite only if the text is built by one simple template. */
export function rewriteOf(sink: Sink, driver: string, site: ts.Node, way: readonly ts.Node[]): Rewrite {
  const [node, ...others] = way.filter(
    (step) => ts.isTemplateExpression(step) || ts.isBinaryExpression(step) || ts.isCallExpression(step),
  );
  if (!node || !ts.isTemplateExpression(node) || others.length > 0 || !ts.isCallExpression(site)) return undefined;
  if (!node.templateSpans.every(({ expression }) => isReference(expression))) return undefined;
  const literals = [node.head, ...node.templateSpans.map(({ literal }) => literal)];
  const text = literals.map(({ rawText = "\\" }) => rawText).join(HOLE);
  const template = { node, text, values: node.templateSpans.map(({ expression }) => expression.getText()) };
  if (text.includes("\\")) return undefined;
  if (sink === "sql") return withBoundValues(template, driver, site);
  return sink === "shell" && driver === "child_process" && site.arguments[0] === node
    ? withArgumentList(template, site)
    : undefined;
}

function isReference(node: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(node) || isWrapper(node)) return isReference(node.expression);
  return ts.isIdentifier(node);
}

function withBoundValues({ node, text, values }: Template, driver: string, site: ts.CallExpression): Rewrite {
  const isNumbered = NUMBERS_PLACEHOLDERS.test(driver);
  const isOwnArgument = site.arguments.length === 1 && site.arguments[0] === node;
  const isPrepared = site.arguments.length === 0 && node.parent.parent === site.expression && driver.includes("sqlite");
  const takesValues = isNumbered || (TAKES_QUESTION_MARKS.test(driver) && !site.expression.getText().endsWith(".exec"));
  if (!takesValues || !(isOwnArgument || isPrepared) || /\?|\$\d|--|\b(?:INTERVAL|DATE|TIMESTAMP)\s*'/i.test(text))
    return undefined;

  const [unused, bound] = [[...values], [] as string[]];
  const statement = text.replace(/'(?:[^']|'')*'|(?<=[=<>]\s*)\0(?![\w.\0])/g, (found) => {
    if (!found.includes(HOLE) || found.includes("''")) return found;
    bound.push(expressionFor(found.replace(/^'|'$/g, ""), unused));
    return isNumbered ? `$${bound.length}` : "?";
  });
  if (statement.includes(HOLE)) return undefined;
  const given = isPrepared ? bound.join(", ") : `, [${bound.join(", ")}]`;
  const end = isPrepared ? site.end - 1 : node.end;
  return [
    { at: locate(node), text: `\`${statement}\`` },
    { at: { ...locate(node), start: end, end }, text: given },
  ];
}

function withArgumentList({ node, text, values }: Template, site: ts.CallExpression): Rewrite {
  const words = text.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
  const needsShell = /[|&;<>*?~$(){}[\]#'"\n]/.test(text.trim().replace(/'[^']*'|"[^"$]*"/g, ""));
  const callee = listFormOf(site.expression);
  if (needsShell || !callee || !/^[\w./-]+$/.test(words[0] ?? "") || /\bshell\b/.test(site.getText())) return undefined;
  const unused = [...values];
  const [program = "", ...args] = words.map((word) =>
    expressionFor(word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"), unused),
  );
  return [...callee, { at: locate(node), text: `${program}, [${args.join(", ")}]` }];
}

/** Takes a value from `unused` for each hole in the text. */
function expressionFor(text: string, unused: string[]): string {
  if (text === HOLE) return unused.shift() ?? "";
  return text.includes(HOLE)
    ? `\`${text.replaceAll(HOLE, () => `\${${unused.shift() ?? ""}}`)}\``
    : JSON.stringify(text);
}

/** The edits that make a callee `execFile`, for `child.exec`, an imported `exec`, or a constant `promisify(exec)`. */
function listFormOf(callee: ts.Node): Rewrite {
  const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
  if (!ts.isIdentifier(name)) return undefined;
  const other = LIST_FORMS.get(name.text);
  if (name !== callee) return other === undefined ? undefined : [{ at: locate(name), text: other }];

  const uses = identifiersNamed(name.text, name.getSourceFile());
  const declaration = uses[0]?.parent;
  if (declaration && ts.isImportSpecifier(declaration) && !declaration.propertyName && other !== undefined) {
    const isImported = declaration.parent.elements.some((each) => each.name.text === other && !each.propertyName);
    if (!isImported && identifiersNamed(other, name.getSourceFile()).length > 0) return undefined;
    const imported = isImported
      ? []
      : [{ at: locate(declaration), text: uses.length > 2 ? `${name.text}, ${other}` : other }];
    return [...imported, { at: locate(name), text: other }];
  }
  const made = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const isOwn =
    made &&
    uses.length === 2 &&
    !(ts.getCombinedModifierFlags(declaration as ts.Declaration) & ts.ModifierFlags.Export);
  const wrapped =
    isOwn && ts.isCallExpression(made) && made.expression.getText().endsWith("promisify")
      ? made.arguments[0]
      : undefined;
  return wrapped && listFormOf(wrapped);
}

function identifiersNamed(name: string, file: ts.SourceFile): ts.Identifier[] {
  const found: ts.Identifier[] = [];
  const visit = (node: ts.Node): void => {
    const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    if (ts.isIdentifier(node) && node.text === name && !isMember) found.push(node);
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(file, visit);
  return found;
}
