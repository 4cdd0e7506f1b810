import * as ts from "typescript";
import { flatMap, uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import type { EnvRead, HandlerFacts } from "../../readers/plugin-facts";
import type { Machine } from "../evaluator/machine";
import {
  type External,
  GLOBAL,
  HOLE,
  native,
  optionsOf,
  type Property,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { locate } from "../locate";

/** Stands in for `ctx.env` and `process.env`, and notes which keys a handler reads and whether it can do without them. */
export class EnvTracker {
  private readonly reads = new Map<Value, Omit<EnvRead, "hasFallback">>();
  private readonly optional = new Set<string>();
  private readonly required = new Set<string>();
  private mayReadAnyEnv = false;

  constructor(private readonly machine: Machine) {}

  contextProperty(): Property {
    const env = this.variables("ctx");
    const getter = native((_, site) => {
      const { parent } = site;
      this.mayReadAnyEnv ||= !ts.isPropertyAccessExpression(parent) && !ts.isElementAccessExpression(parent);
      return env;
    });
    return { value: getter, isGetter: true };
  }

  processMember({ module, path }: External, key: string): Value | undefined {
    const isProcess = module === GLOBAL ? path === ".process" : module === "process" && path === "";
    return isProcess && key === "env" ? this.variables("process") : undefined;
  }

  /** A variable that was read while the plugin loaded counts where a handler uses it. */
  keptVariable({ module, path }: External, site: ts.Node): Value | undefined {
    const key = /^(?:globalThis\.)?process\.env\.(\w+)$/.exec(module + path)?.[1];
    return key === undefined ? undefined : this.read(key, "process", site);
  }

  /** `JSON.parse` throws on a key that is not set, and a `catch` then supplies the fallback. */
  calledExternal({ path }: External, [text = UNKNOWN]: readonly Value[], site: ts.Node): void {
    if (path === ".JSON.parse" && ts.findAncestor(site, ts.isTryStatement)?.catchClause) this.tested(text, site);
  }

  tested(value: Value, site: ts.Node): void {
    if (this.reads.size === 0) return;
    for (const input of inputsOf(value)) {
      const read = this.reads.get(input);
      if (read) (guardFails(site) ? this.required : this.optional).add(read.key);
    }
  }

  facts(): Pick<HandlerFacts, "envReads" | "mayReadAnyEnv"> {
    const reads = uniqueBy(this.reads.values(), ({ key, at }) => `${key} ${locationKey(at)}`);
    const hasFallback = (key: string): boolean => this.optional.has(key) && !this.required.has(key);
    return {
      envReads: reads.map((read) => ({ ...read, hasFallback: hasFallback(read.key) })),
      mayReadAnyEnv: this.mayReadAnyEnv,
    };
  }

  private variables(source: EnvRead["source"]): Value {
    const onMissing = (key: string | undefined, site: ts.Node): Value => {
      this.mayReadAnyEnv ||= key === undefined && source === "ctx";
      return key === undefined ? UNKNOWN : this.read(key, source, site);
    };
    return this.machine.object({}, { isOpen: true, onMissing });
  }

  private read(key: string, source: EnvRead["source"], site: ts.Node): Value {
    const value: Value = { kind: "unknown", pattern: HOLE };
    this.reads.set(value, { key, source, at: locate(site) });
    if (isSecondChoice(site)) this.optional.add(key);
    return value;
  }
}

/** `Number(env.LIMIT) || 10` tests the key too. */
function inputsOf(value: Value, depth = 2): readonly Value[] {
  return flatMap(optionsOf(value), (option) =>
    option.kind === "external" && depth > 0 ? (option.args ?? []).flatMap((arg) => inputsOf(arg, depth - 1)) : [option],
  );
}

/** In `env.TOKEN ?? env.API_KEY` either key will do. */
function isSecondChoice(site: ts.Node): boolean {
  const { parent } = site;
  const isChoice = ts.isBinaryExpression(parent) && ["??", "||"].includes(parent.operatorToken.getText());
  return isChoice && parent.right === site && /\benv\b/.test(parent.left.getText());
}

const FAILURE = /\berror\b|isError|\bok\s*:\s*false/i;

/** Whether the check is of the form `if (!key) throw …` or `if (!key) return { error }`, which is no fallback. */
function guardFails(tested: ts.Node): boolean {
  let node = tested;
  let isNegated = false;
  for (; ts.isExpression(node.parent); node = node.parent) {
    const { parent } = node;
    const operator = ts.isBinaryExpression(parent) ? parent.operatorToken.getText() : "";
    const isNullTest = /^===?$/.test(operator) && /\b(?:undefined|null)$|(?:""|'')$/.test(parent.getText());
    if (ts.isPrefixUnaryExpression(parent) || isNullTest) isNegated = !isNegated;
    else if (operator !== "||" && !ts.isParenthesizedExpression(parent)) return false;
  }
  if (!isNegated || !ts.isIfStatement(node.parent)) return false;
  const branch = node.parent.thenStatement;
  const last = ts.isBlock(branch) ? branch.statements.at(-1) : branch;
  return (
    last !== undefined && (ts.isThrowStatement(last) || (ts.isReturnStatement(last) && FAILURE.test(last.getText())))
  );
}
