/** A bundler copies packages into its output, under a comment with each file's path. They count as packages there too. */
import * as ts from "typescript";
import { bundledFileOf } from "../../platform/bundles";
import { declaredNames } from "./syntax";
import { external, importedPackage, native, step, stringOf, UNDEFINED, type Value } from "./values";

export interface InlinedPackages {
  readonly statements: ReadonlySet<ts.Statement>;
  /** What each name that they declare stands for. */
  readonly names: ReadonlyMap<string, Value>;
}

/** The comment that esbuild, Bun and Rolldown put before each file. */
const FILE_COMMENT = /^\/\/(?:#region)? (\S+\.(?:[cm]?[jt]sx?|json))\s*$|^\/\/#endregion/gm;

export function inlinedPackagesIn(file: ts.SourceFile): InlinedPackages {
  const inlined = { statements: new Set<ts.Statement>(), names: new Map<string, Value>() };
  if (!/\.[cm]?js$/.test(file.fileName)) return inlined;
  const zodClasses = makerOfZodClasses(file);
  if (zodClasses?.name) {
    inlined.statements.add(zodClasses);
    inlined.names.set(zodClasses.name.text, ZOD_CLASS_MAKER);
  }
  if (!file.text.includes("node_modules/")) return inlined;
  let specifier: string | undefined;
  for (const statement of file.statements) {
    for (const [, path = ""] of file.text.slice(statement.pos, statement.getStart(file)).matchAll(FILE_COMMENT))
      specifier = bundledFileOf(path);
    if (specifier === undefined) continue;
    inlined.statements.add(statement);
    for (const name of declaredNames(statement)) inlined.names.set(name, valueOf(name, specifier));
  }
  return inlined;
}

/** Undoes the names that bundlers make up: `Server2`, `axios_default`, `external_exports`, `require_lib`, `init_zod`. */
function valueOf(name: string, specifier: string): Value {
  const whole = { ...importedPackage(specifier), entry: "" };
  if (name.startsWith("require_")) return native(() => whole);
  if (name.startsWith("init_")) return native(() => UNDEFINED);
  const own = name.replace(/(?<=[a-z]{3})\d$|\$\d+$/, "");
  const stem = own.replace(/_default$/, "");
  const isMain =
    stem !== own &&
    ["src", "dist", "lib", "esm", "index", whole.module.replace(/^.*\//, "").replaceAll("-", "_")].includes(stem);
  return isMain || /^(?:import|exports)_|_exports$/.test(own) ? whole : step(whole, `.${stem}`);
}

/** Vite and minifiers leave no such comments. Zod 4 is too reflective to follow, and one function makes all its classes. */
function makerOfZodClasses({ text, statements }: ts.SourceFile): ts.FunctionDeclaration | undefined {
  const offset = text.indexOf("._zod.traits.add(");
  const around = statements.find(({ pos, end }) => pos <= offset && offset < end);
  return around && ts.isFunctionDeclaration(around) ? around : undefined;
}

/** `new ZodObject({ type: "object", shape })` stands for `z.object(shape)`. */
const ZOD_CLASS_MAKER = native(() =>
  native(([definition = UNDEFINED]) => {
    const field = (key: string): Value | undefined =>
      definition.kind === "object" ? definition.properties.get(key)?.value : undefined;
    const values = field("values");
    const literal = values?.kind === "array" && values.items.length === 1 ? values.items[0] : undefined;
    const maker = step(external("zod"), `.${stringOf(field("type")) ?? "any"}`);
    return step(maker, "()", [field("shape") ?? literal ?? definition]);
  }),
);
