/**
 * What code gives a call besides its target, as texts that two revisions can be compared by: `Key: notes/<input>`,
 * `dryRun: true`, an SQL statement. They are made from values, so they stay the same when code is only rearranged.
 */
import { createHash } from "node:crypto";
import { flatMap } from "../../base/collections";
import { isSecretName } from "../../base/credential-names";
import { GIVEN } from "../../readers/facts/code";
import { chainOf, type External, GLOBAL, HOLE, isNumber, patternOf, type Value } from "../evaluator/values";
import { canLeaveRoute } from "../flows/sinks";
import type { SourceFinder } from "../flows/sources";
import { asTarget, filled, type PiecedText, piecedTexts, variableIn } from "../flows/texts";
import type { EffectOutcome, UnreadOutcome } from "../packages/call";
import { classify } from "../packages/classify";
import { isSql } from "../packages/sql-statements";
import { type Argument, argumentsIn } from "./arguments";

const ADDRESS_KEY = /^$|host|server|socket|url|uri|endpoint|connection(?:string)?$|database|^db|schema|file|path|user/i;
const ANY_KEY = /^/;
const SHAPES_RESULT = /^(?:limit|range|order\w*|sort|single|maybeSingle|lean|exec|execute|toArray)$/;
const WORDING_KEY = /(?:subject|title|text|message|description|content|prompt|html|label)$/i;
const GRAPHQL = /^\s*(?:(?:query|mutation)\b[^{]*)?\{\s*[a-z_]/i;
const INPUT = "<input>";

/** Only what the effect's operation and target leave out. Of a call that was not read, that is everything. */
export function givenTo(
  outcome: EffectOutcome | UnreadOutcome,
  args: readonly Value[],
  callee: External | undefined,
  sources: SourceFinder,
): string[] {
  const impact = outcome.kind === "effect" ? outcome.impact : outcome.atMost;
  const subject = impact ?? (outcome.kind === "unread" ? outcome.subject : undefined);
  const writes = impact?.intent !== "read";
  const calls = chainOf(callee).filter((link) => link.args);
  const [client, earlier] = [calls.at(-1)?.args ?? [], flatMap(calls.slice(0, -1), (call) => call.args ?? [])];
  const own = argumentsIn([...args, ...earlier], sources);
  const spelled = (some: readonly Argument[]): string[] => flatMap(some, (each) => spell(each, sources));
  // A client may take its password by position, so such a word is never shown.
  const ofClient = (keys: RegExp): string[] =>
    spelled(argumentsIn(client, sources).filter(({ key }) => keys.test(key)))
      .filter((text) => !/: [*=]+$/.test(text))
      .map((text) => (/[:/$<]/.test(text) ? text : digestOf(text)));
  const terms = (): string[] => {
    if (!subject || (!impact && subject.kind === "package")) return [...ofClient(ANY_KEY), ...spelled(own)];
    switch (subject.kind) {
      case "sql":
        return [...ofClient(ADDRESS_KEY), ...flatMap(own, statementsIn), ...spelled(writes ? own.filter(isBound) : [])];
      case "http":
        return [
          ...(own.some(isPlainHttp) ? [GIVEN.plainHttp] : []),
          ...(subject.target === "*" ? ofClient(ADDRESS_KEY) : []),
          ...flatMap(own, (each) => (writes ? spellSent(each, sources) : flatMap(piecedTexts(each.value), documentIn))),
        ];
      case "process":
        // With no `env`, it gets every variable too.
        return spelled(own.filter(({ key }) => /^(?:cwd|uid|gid|env\..+)$/.test(key)));
      case "file":
        return spelled(own.filter(({ key, value }) => writes && (key !== "" || isNumber(value))));
      case "memory":
        return [];
      default:
        return [...ofClient(ADDRESS_KEY), ...spelled(own.filter(({ value }) => writes || !isAmount(value)))];
    }
  };
  return [...new Set(terms())].sort();
}

/** For a call that narrows an earlier one, as `eq` does in `from("drafts").delete().eq("id", id)`. */
export function givenToRefinement(callee: External, args: readonly Value[], sources: SourceFinder): string[] {
  const { names, row } = classify(callee);
  if (!row || callee.module === GLOBAL || SHAPES_RESULT.test(names.at(-1) ?? "")) return [];
  return [`${names.at(-1)}(${flatMap(argumentsIn(args, sources), (each) => spell(each, sources)).join(", ")})`];
}

/** How much a read fetches does not change what it can reach. */
function isAmount(value: Value): boolean {
  return value.kind === "primitive" && typeof value.value !== "string";
}

function isPlainHttp({ value, isBody }: Argument): boolean {
  return !isBody && patternOf(value).startsWith(GIVEN.plainHttp);
}

function isBound(argument: Argument): boolean {
  return argument.value.kind === "primitive" && statementsIn(argument).length === 0;
}

function statementsIn({ key, value }: Argument): string[] {
  const texts = /^(?:sql|text|query)?$/.test(key) ? piecedTexts(value) : [];
  return texts.flatMap(({ pattern }) => (/\w\s+\S/.test(pattern) ? normalSql(pattern) : []));
}

function spell({ key, value }: Argument, sources: SourceFinder): string[] {
  return flatMap(piecedTexts(value), (text) => {
    const document = documentIn(text);
    return document.length > 0 ? document : term(key, withOrigins(text, sources));
  });
}

/** An address has its route in the target, and its query counts like a body. */
function spellSent(argument: Argument, sources: SourceFinder): string[] {
  const { key, value } = argument;
  const urls =
    /^(?:url|uri|path)?$/.test(key) && !argument.isBody
      ? piecedTexts(value).filter(({ pattern }) => /^\S*\/\S*$/.test(pattern))
      : [];
  if (urls.length === 0) return spell(argument, sources);
  return flatMap(urls, (url) => {
    const [route = "", query] = withOrigins(url, sources).split("?");
    return [
      ...(canLeaveRoute(url, sources) ? [GIVEN.rawPath] : []),
      // A target hides a long id, which may be a webhook's key.
      ...route.split("/").flatMap((part) => (/^\w{20}/.test(part) && asTarget(part) !== part ? digestOf(part) : [])),
      ...flatMap(query?.split("&") ?? [], (pair) => term(pair.replace(/=.*/, ""), pair.replace(/^[^=]*=?/, ""))),
    ];
  });
}

/** Of wording, only the place counts. */
function term(key: string, text: string): string[] {
  const isLiteral = !/<input>|\$\{|\0/.test(text);
  const isWording = /\s/.test(text) || WORDING_KEY.test(key);
  const shown = isWording ? "*" : isLiteral && isSecretName(key) ? digestOf(text) : asTarget(text);
  return key !== "" ? [`${key}: ${shown}`] : shown === "*" ? [] : [shown];
}

function withOrigins(text: PiecedText, sources: SourceFinder): string {
  return filled(text, ({ value }) => {
    const variable = variableIn(value);
    return variable !== undefined
      ? `\${${variable}}`
      : sources.ofText(value).some(({ kind }) => kind === "parameter")
        ? INPUT
        : HOLE;
  }).replace(/(?:<input>)+/g, INPUT);
}

/** SQL or GraphQL, without the comments, case and spacing that a formatter changes. */
function documentIn({ pattern }: PiecedText): string[] {
  if (!GRAPHQL.test(pattern)) return isSql(pattern) ? [normalSql(pattern)] : [];
  const words = pattern.replace(/^[^{]*|#.*/g, "").match(/[\w$\0]+|"[^"]*"|[{}():]/g) ?? [];
  return [asTarget(words.join(" "))];
}

function normalSql(text: string): string {
  const code = text.replace(/('[^']*')|--\s.*|\/\*(?!!)[^]*?\*\//g, "$1").toLowerCase();
  const statement = code.match(/[\w$.\0]+|'[^']*'|[<>!]?=|[^\s;]/g)?.join(" ") ?? "";
  // The order and the number of a read's rows open nothing new, and nor does the id of a row that was changed.
  return asTarget(statement.replace(/(?<=^select .*) (?:order by|limit) [^()]*$| returning id$/, ""));
}

/** Tells that a text has changed, and does not show it. */
function digestOf(text: string): string {
  return `id0${createHash("sha256").update(text).digest("hex").slice(0, 8)}`;
}
