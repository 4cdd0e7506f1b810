/** Judges the calls that take SQL. */
import * as ts from "typescript";
import { possibleItems } from "../evaluator/items";
import { chainOf, type External, optionsOf, patternOf, truthOf, type Value } from "../evaluator/values";
import { isSealed } from "../flows/sinks";
import { asTarget, joined, type PiecedText, piecedTexts, plainText, sideBySide } from "../flows/texts";
import { type Call, effect, type Outcome, read, type EffectSubject, textsOf, undecided, valuesUnder } from "./call";
import { callsBefore, classify } from "./classify";
import { usageOf } from "./naming/usage";
import { verbOf } from "./naming/verbs";
import { operationsInPiece, operationsInSql, type SqlOperation } from "./sql-statements";

/** A clause or an expression, such as `where id = 1` or `count(*)`. */
const PIECE = /^\s*(?:(?:WHERE|AND|OR|ORDER|GROUP|LIMIT|OFFSET|CASE|ASC|DESC)\b|[\w."]+\s*(?:\(|[=<>]|$)|$)[^;]*$/i;
const STATEMENT_START = /^\s*(?:SELECT|EXPLAIN|EXEC|EXECUTE|COPY|VACUUM|ANALYZE|REINDEX|CHECKPOINT)\b/i;
const READ_ONLY_SESSION = /\bREAD\s+ONLY\b|\b(?:query_only|transaction_read_only)\s*=\s*'?(?:on|1|true)/i;
const READ_ONLY_OPTIONS = ["readonly", "readOnly"];

const ANY_SQL: EffectSubject = { kind: "sql", operation: "*", target: "*" };
const UNKNOWN_SQL = undecided("SQL that is made at run time", ANY_SQL);
const BOUND_VALUE = plainText("?");

/** For a call whose first argument is a string, a tagged template, an object that holds one, or a list of those. */
export function sql(call: Call, args = call.args): Outcome[] {
  const [query] = args;
  const isTag = isTemplate(args) && (args !== call.args || ts.isTaggedTemplateExpression(call.site));
  const queries = isTag
    ? []
    : (query?.kind === "array" ? possibleItems(query) : [query]).flatMap((each) =>
        valuesUnder(call, each, ["text", "sql", "query", "sqlText"]),
      );
  // The holes of an SQL fragment were already judged where the fragment was built.
  const own = queries.filter((each) => !isPiece(each)).flatMap(piecedTexts);
  const texts = [...own, ...(isTag ? templateTexts(args) : queries.filter(isPiece).flatMap(pieceTexts))];
  if (texts.length === 0) return [UNKNOWN_SQL];
  // These calls make clauses as well as run statements.
  const mayBeClause = (isTag || call.callee.path.endsWith(".raw")) && usageOf(call.site).result !== "awaited";
  const isClause = ({ pattern }: PiecedText): boolean =>
    mayBeClause && PIECE.test(pattern) && !STATEMENT_START.test(pattern);
  return [
    ...texts.flatMap((text) => (isClause(text) ? clauseOutcomes(call, text) : statementOutcomes(call, text))),
    ...sinkOf(call, own),
  ];
}

/** For `prepare(sql).run()`. */
export function preparedSql(call: Call): Outcome[] {
  const given = callsBefore(call.callee)
    .slice(0, -1)
    .map(({ result }) => result);
  const piece = chainOf(call.callee).find(isPiece);
  const prepared = given.find(({ path }) => /\.(?:prepare|query)\w*\(\)$/.test(path));
  const nearest = callsBefore(call.callee).find(({ result }) =>
    textsOf(result.args?.[0]).some((text) => /\s/.test(text)),
  );
  return sql(call, piece ? [piece] : ((prepared ?? nearest?.result)?.args ?? []));
}

/** For `whereRaw(text)` or `sql.raw(text)`, which another call runs as part of a statement. */
export function sqlPiece(call: Call): Outcome[] {
  const [first] = call.args;
  const own =
    isTemplate(call.args) || !first
      ? []
      : optionsOf(first)
          .filter(({ kind }) => kind === "primitive" || kind === "unknown")
          .flatMap(piecedTexts);
  const texts = isTemplate(call.args) ? templateTexts(call.args) : own;
  const isStatement = ({ pattern }: PiecedText): boolean =>
    /^\s*(?:INSERT|CREATE|ALTER|WITH|MERGE|REPLACE)\s/i.test(pattern);
  return [
    ...texts.flatMap((text) => (isStatement(text) ? openHoles(call, text) : clauseOutcomes(call, text))),
    ...sinkOf(call, own),
  ];
}

/** For `pragma("user_version = 7")`. */
export function sqlPragma(call: Call): Outcome[] {
  const texts = piecedTexts(call.args[0]).map((text) => joined([plainText("PRAGMA "), text]));
  return [...texts.flatMap((text) => statementOutcomes(call, text)), ...sinkOf(call, texts)];
}

function statementOutcomes(call: Call, text: PiecedText): Outcome[] {
  call.state.isReadOnlySession ||= READ_ONLY_SESSION.test(text.pattern);
  const operations = operationsInSql(text.pattern, call.state.temporaryTables, call.callee.module);
  return [...openHoles(call, text), ...operations.flatMap(outcomesOfSql)];
}

function clauseOutcomes(call: Call, text: PiecedText): Outcome[] {
  return [...openHoles(call, text), ...operationsInPiece(text.pattern, call.callee.module).flatMap(outcomesOfSql)];
}

function openHoles({ sources }: Call, text: PiecedText): Outcome[] {
  return isSealed("sql", text, sources) ? [] : [undecided("SQL with a part that is made at run time", ANY_SQL)];
}

/** The SQL text as a sink. The model may write a whole query if the session is read-only. */
function sinkOf({ callee, state }: Call, texts: readonly PiecedText[]): Outcome[] {
  const isReadOnly =
    state.isReadOnlySession ||
    chainOf(callee)
      .flatMap(({ args = [] }) => args)
      .some((arg) =>
        arg.kind === "object"
          ? READ_ONLY_OPTIONS.some(
              (key) => arg.properties.has(key) && truthOf(arg.properties.get(key)?.value ?? arg) !== false,
            )
          : arg.kind === "external" && arg.path.endsWith("READONLY"),
      );
  return [{ kind: "sink", sink: "sql", texts, allowsWhole: isReadOnly }];
}

export function outcomesOfSql({ verb, table, does }: SqlOperation): Outcome[] {
  const subject: EffectSubject = { kind: "sql", operation: asTarget(verb), target: asTarget(table) };
  const summary = verb.endsWith("()") ? `calls the SQL function ${asTarget(verb)}` : `runs an SQL ${verb}`;
  switch (does) {
    case "read":
      return [read(subject, "queries a database")];
    case "write":
    case "destructive":
      return [effect(subject, summary, does, "external")];
    case "may-write":
      return [effect(subject, summary, "write", "external", "may-read")];
    case "sets-up":
      return [
        effect(subject, verb === "CREATE" ? `${summary} … IF NOT EXISTS` : summary, "write", "external", "incidental"),
      ];
    case "calls": {
      const { kind, isDestructive } = verbOf(verb.replace(/^.*\./, ""));
      const suspected = effect(
        { ...subject, basis: "name" },
        summary,
        isDestructive ? "destructive" : "write",
        "external",
        "name",
      );
      return [
        ...(kind === "write" || kind === "weak" ? [suspected] : []),
        undecided(`the SQL function ${asTarget(verb)}`, subject),
      ];
    }
    case "unknown":
      return [UNKNOWN_SQL];
  }
}

function isPiece(value: Value): value is External {
  if (value.kind !== "external" || !value.args || !value.parent) return false;
  const does = classify(value.parent).row?.does;
  return does === "sql-piece" || (does === "sql-tag" && isTemplate(value.args));
}

/** As in `Prisma.join(pieces)`. */
function piecesGivenTo(value: Value): External[] {
  const given = value.kind === "external" ? (value.args ?? []) : [];
  return given
    .flatMap((arg) => (arg.kind === "array" ? possibleItems(arg) : arg))
    .flatMap(optionsOf)
    .filter(isPiece);
}

function isTemplate([strings, ...values]: readonly Value[]): boolean {
  return strings?.kind === "array" && !strings.literal && !strings.rest && strings.items.length === values.length + 1;
}

function pieceTexts({ args = [] }: External): PiecedText[] {
  return isTemplate(args) ? templateTexts(args) : piecedTexts(args[0]);
}

/** A tag binds its values, but for those that are pieces of SQL themselves. */
function templateTexts([strings, ...values]: readonly Value[]): PiecedText[] {
  const parts = (strings?.kind === "array" ? strings.items : []).flatMap((text, index) => {
    const options = values[index] ? optionsOf(values[index]) : [];
    const fillings = options.flatMap((option) =>
      isPiece(option) ? pieceTexts(option) : [BOUND_VALUE, ...piecesGivenTo(option).flatMap(pieceTexts)],
    );
    return [[plainText(patternOf(text))], ...(fillings.length > 0 ? [fillings] : [])];
  });
  return sideBySide(parts).map((pieces) => joined(pieces));
}
