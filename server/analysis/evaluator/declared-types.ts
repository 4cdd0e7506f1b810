/** Where a value is lost, its declared type may still say what it is: `client: Redis`, `new Map<string, Pool>()`. */
import * as ts from "typescript";
import type { Scope } from "./scope";
import { hasModifier } from "./syntax";
import {
  type ClassValue,
  importedPackage,
  isUnfollowed,
  join,
  optionsOf,
  step,
  UNDEFINED,
  UNFOLLOWED,
  type Value,
} from "./values";

const DEEPEST_TYPE = 4;
const TRANSPARENT = new Set(["Promise", "Readonly", "NonNullable", "Awaited"]);

/** The classes whose constructors are being followed, since services may need each other. */
const underConstruction = new Set<ClassValue>();

/** The value, with what the type says in place of any part that was not followed. */
export function withDeclaredType(value: Value, type: ts.TypeNode | undefined, scope: Scope): Value {
  const declared = type && isUnfollowed(value) ? valueOfType(type, scope) : undefined;
  return declared ? join(optionsOf(value).map((option) => (isUnfollowed(option) ? declared : option))) : value;
}

/** Undefined unless the type names a class, or holds one. */
export function valueOfType(type: ts.TypeNode, scope: Scope, depth = DEEPEST_TYPE): Value | undefined {
  if (depth === 0) return undefined;
  const inner = (node: ts.TypeNode | undefined): Value | undefined => node && valueOfType(node, scope, depth - 1);
  if (ts.isParenthesizedTypeNode(type)) return inner(type.type);
  if (ts.isUnionTypeNode(type)) {
    const present = type.types.filter((each) => !/^(?:null|undefined)$/.test(each.getText()));
    const options = present.flatMap((each) => inner(each) ?? []);
    if (options.length === 0 || options.length < present.length) return undefined;
    return join(present.length < type.types.length ? [...options, UNDEFINED] : options);
  }
  if (ts.isTypeLiteralNode(type)) return objectOf(type.members, scope, inner);
  if (!ts.isTypeReferenceNode(type)) return undefined;
  const [name = "", ...members] = type.typeName.getText().split(".");
  const [first] = type.typeArguments ?? [];
  if (TRANSPARENT.has(name)) return inner(first);
  if (name === "ReturnType" && first && ts.isTypeQueryNode(first))
    return fromPackage(first.exprName.getText().split("."), type, scope);
  const local = type
    .getSourceFile()
    .statements.filter(isTypeDeclaration)
    .find((each) => each.name.text === name);
  if (local) return ts.isTypeAliasDeclaration(local) ? inner(local.type) : objectOf(local.members, scope, inner);
  const named = scope.read(name);
  return named?.kind === "class" ? instanceOf(named, type) : fromPackage([name, ...members], type, scope);
}

function isTypeDeclaration(node: ts.Statement): node is ts.TypeAliasDeclaration | ts.InterfaceDeclaration {
  return ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node);
}

function objectOf(
  members: readonly ts.TypeElement[],
  { machine }: Scope,
  valueOf: (type: ts.TypeNode | undefined) => Value | undefined,
): Value | undefined {
  const known = members.filter(ts.isPropertySignature).flatMap(({ name, type, questionToken }): [string, Value][] => {
    const value = valueOf(type);
    return value ? [[name.getText(), questionToken ? join([value, UNDEFINED]) : value]] : [];
  });
  return known.length > 0 ? machine.object(Object.fromEntries(known), { isOpen: true, others: UNFOLLOWED }) : undefined;
}

/** What a call of that export gives. An import of only types is in no scope, so the syntax is asked. */
function fromPackage([name = "", ...members]: readonly string[], site: ts.Node, scope: Scope): Value | undefined {
  const start = scope.read(name) ?? importedType(name, site.getSourceFile());
  if (start?.kind !== "external" || start.obstacle || start.path.includes("(")) return undefined;
  return step(
    members.reduce((owner, key) => step(owner, `.${key}`), start),
    "()",
    [],
  );
}

function importedType(name: string, file: ts.SourceFile): Value | undefined {
  for (const { importClause: clause, moduleSpecifier } of file.statements.filter(ts.isImportDeclaration)) {
    if (!clause || !ts.isStringLiteral(moduleSpecifier) || !/^@?\w/.test(moduleSpecifier.text)) continue;
    const { namedBindings: bindings } = clause;
    const module = importedPackage(moduleSpecifier.text);
    if (clause.name?.text === name || (bindings && ts.isNamespaceImport(bindings) && bindings.name.text === name))
      return module;
    const element =
      bindings && ts.isNamedImports(bindings) ? bindings.elements.find((each) => each.name.text === name) : undefined;
    if (element) return step(module, `.${(element.propertyName ?? element.name).text}`);
  }
  return undefined;
}

/** An instance as some earlier code made it. With a subclass in sight, the type does not tell whose methods run. */
function instanceOf(type: ClassValue, site: ts.Node): Value | undefined {
  const { node, scope } = type;
  const { machine } = scope;
  const subclass = new RegExp(
    `\\b(?:extends|implements)\\s+(?:[\\w$]+\\.)?${node.name?.text.replaceAll("$", "\\$")}\\b`,
  );
  const isOpen =
    hasModifier(node, ts.SyntaxKind.AbstractKeyword) ||
    [...machine.moduleScopes.keys()].some(({ text }) => subclass.test(text));
  if (isOpen || underConstruction.has(type)) return undefined;
  const count = node.members.find(ts.isConstructorDeclaration)?.parameters.length ?? DEEPEST_TYPE;
  underConstruction.add(type);
  try {
    return machine.inEarlierCall(() => machine.call(type, Array<Value>(count).fill(UNFOLLOWED), site));
  } finally {
    underConstruction.delete(type);
  }
}

/** The type of a new Map's values, as `new Map<K, V>()` or its declaration gives it. */
export function typeOfMapValues(node: ts.NewExpression): ts.TypeNode | undefined {
  const { parent } = node;
  const declared = ts.isVariableDeclaration(parent) || ts.isPropertyDeclaration(parent) ? parent.type : undefined;
  return (node.typeArguments ??
    (declared && ts.isTypeReferenceNode(declared) ? declared.typeArguments : undefined))?.[1];
}
