/** The texts that code gives a call, which may pick what it touches: `from("orders")`, `recursive: true`, a WHERE clause. */
import { createHash } from "node:crypto";
import * as ts from "typescript";
import { isSecretName } from "../../base/credential-names";
import { chainOf, type External, type Value } from "../evaluator/values";
import { asTarget, piecedTexts, withVariables } from "../flows/texts";
import type { EffectOutcome, UnreadOutcome } from "../packages/call";
import { classify } from "../packages/classify";

interface GivenText {
  /** The option that holds it, if one does. */
  readonly key: string;
  readonly text: string;
}

const MOST_PARTS = 300;
const OPERATION_KEY = /^(?:action|method|command|cmd|op|operation)$/i;
const CHANGES_ROWS = /^\s*(?:WITH\b[^]*\b)?(?:UPDATE|DELETE)\b/i;

/** Only what the effect's operation and target leave out. Of a call that was not read, that is everything. */
export function givenTo(
  outcome: EffectOutcome | UnreadOutcome,
  sent: readonly Value[],
  callee: External | undefined,
  site: ts.Node,
): string[] {
  const all = (): GivenText[] => textsIn(sent);
  const impact = outcome.kind === "effect" ? outcome.impact : outcome.atMost;
  const subject = impact ?? (outcome.kind === "unread" ? outcome.subject : undefined);
  if (!subject || (!impact && subject.kind === "package")) return spelled(all());
  const { kind, target } = subject;
  const intent = impact?.intent;
  const client = (): GivenText[] => textsIn(chainOf(callee).findLast(({ args }) => args)?.args ?? []).filter(isAddress);
  const writes = intent !== "read";
  switch (kind) {
    case "package":
      return spelled([...all().filter(isName), ...(writes ? callsAfter(site) : [])]);
    case "code":
      return spelled(all());
    case "sql":
      return spelled([...client(), ...(writes ? all().flatMap(rowChangeIn) : [])]);
    case "http":
      return spelled([...(target === "*" ? client() : []), ...(writes ? all().flatMap(operationsIn) : [])]);
    case "file":
      return intent === "destructive" ? spelled(all().filter(({ key }) => key === "recursive")) : [];
    default:
      return [];
  }
}

/** Of a client's settings, those that say what it connects to, and as whom. */
function isAddress(given: GivenText): boolean {
  return (
    isName(given) &&
    /^$|host|server|socket|url|uri|endpoint|connection(?:string)?$|database|^db|schema|file|path|user/i.test(given.key)
  );
}

/** Not a message or a prompt. */
function isName({ text }: GivenText): boolean {
  return !/\s/.test(text);
}

/** A builder's filter may follow the call that writes: `from("drafts").delete().eq("id", id)`. */
function callsAfter(call: ts.Node): GivenText[] {
  const { parent } = call;
  if (!ts.isPropertyAccessExpression(parent) || !ts.isCallExpression(parent.parent)) return [];
  const { text } = parent.name;
  return /^(?:then|catch|finally)$/.test(text) ? [] : [{ key: "", text: `${text}()` }, ...callsAfter(parent.parent)];
}

/** Without the case and the spacing, which a formatter changes. */
function rowChangeIn({ text }: GivenText): GivenText[] {
  const words = text.toLowerCase().match(/[\w$.\0]+|'[^']*'|[<>!]?=|[^\s;]/g) ?? [];
  return CHANGES_ROWS.test(text) ? [{ key: "", text: words.join(" ") }] : [];
}

/** Where one route serves many operations, its query or its body names the one that is meant. */
function operationsIn(given: GivenText): GivenText[] {
  const { key, text } = given;
  if (OPERATION_KEY.test(key)) return /^(?:POST|PUT|PATCH|DELETE)$/i.test(text) ? [] : [given];
  const query = /^\S*\/\S*?\?(\S+)$/.exec(text)?.[1]?.split("&");
  const fields = /^\s*mutation\b[^{]*\{([^]*)/.exec(text)?.[1]?.match(/\w+(?=\s*\()/g);
  return [...(query ?? fields ?? []), ...hiddenIdsIn(text)].map((each) => ({ key: "", text: each }));
}

/** A target hides a long id, which may be a webhook's key. Its digest still tells that it has changed. */
function hiddenIdsIn(url: string): string[] {
  const ids = url.includes("://")
    ? url.split(/[/?&=]/).filter((part) => /^\w{20}/.test(part) && asTarget(part) !== part)
    : [];
  return ids.map((id) => `id0${createHash("sha256").update(id).digest("hex").slice(0, 8)}`);
}

function spelled(texts: readonly GivenText[]): string[] {
  return [...new Set(texts.map(({ key, text }) => (text === "true" ? `${key}: true` : asTarget(text))))].sort();
}

function textsIn(values: readonly Value[]): GivenText[] {
  const parts = values.map((value): readonly [Value, string] => [value, ""]);
  const opened = new Set<Value>();
  const texts: GivenText[] = [];
  for (const [value, key] of parts) {
    if (parts.length < MOST_PARTS && !opened.has(value)) parts.push(...partsOf(value, key));
    opened.add(value);
    for (const text of ownTexts(value))
      if (/[a-z]/i.test(text) && (text.startsWith("${") || !isSecretName(key))) texts.push({ key, text });
  }
  return texts;
}

function partsOf(value: Value, key: string): (readonly [Value, string])[] {
  if (value.kind === "object")
    return value.literal ? Array.from(value.properties, ([name, cell]) => [cell.value, name]) : [];
  // What another system answers is not made of what it was asked.
  if (value.kind === "external" && chainOf(value).some((link) => classify(link).row?.does.startsWith("http")))
    return [];
  if (value.kind === "external")
    return chainOf(value).flatMap(({ args = [] }) => args.map((arg) => [arg, key] as const));
  const items = value.kind === "union" ? value.options : value.kind === "array" && value.literal ? value.items : [];
  return items.map((item) => [item, key]);
}

function ownTexts(value: Value): string[] {
  if (value.kind === "primitive")
    return typeof value.value === "string" || value.value === true ? [String(value.value)] : [];
  // The pieces of a tagged template.
  if (value.kind === "array" && !value.literal) return [value.items.flatMap(ownTexts).join("\0")];
  return value.kind === "unknown" || value.kind === "external" ? piecedTexts(value).map(withVariables) : [];
}
