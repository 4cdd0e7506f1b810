/** Node finds a CommonJS module's names in its text, without running it. An ES module can import no others. */
import * as ts from "typescript";

/** These pass on another module's names. */
const PASSES_ON = /exports\s*=\s*require\b|\.\.\.\s*require\b|__export|\bObject\.keys\(/;

/** False only when Node certainly does not find the name. */
export function mayShowName(file: ts.SourceFile, name: string): boolean {
  const spelt = name.replace(/[^\w]/g, "\\$&");
  const isNamed = new RegExp(`exports\\s*(?:\\.\\s*${spelt}(?![\\w$])|[[,]\\s*["']${spelt}["'])`).test(file.text);
  const inLiteral = (node: ts.Node): boolean =>
    (ts.isObjectLiteralExpression(node) && isExported(node) && namesIn(node).includes(name)) ||
    (ts.forEachChild(node, inLiteral) ?? false);
  return isNamed || PASSES_ON.test(file.text) || inLiteral(file);
}

function isExported({ parent }: ts.Node): boolean {
  return ts.isBinaryExpression(parent) && /\bexports$/.test(parent.left.getText());
}

/** Node reads a literal only up to the first value that is more than a name. */
function namesIn({ properties }: ts.ObjectLiteralExpression): string[] {
  const last = properties.findIndex(
    (each) => ts.isPropertyAssignment(each) && !/^[\w$]+$/.test(each.initializer.getText()),
  );
  const isWord = (each: ts.ObjectLiteralElementLike): boolean =>
    !ts.isPropertyAssignment(each) || /^[A-Za-z_$]/.test(each.initializer.getText()) || ts.isStringLiteral(each.name);
  return properties
    .slice(0, last < 0 ? undefined : last + 1)
    .filter(isWord)
    .flatMap(({ name }) => (name && !ts.isComputedPropertyName(name) ? name.text : []));
}
