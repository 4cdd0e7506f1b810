import * as ts from "typescript";
import { possibleItems } from "../evaluator/items";
import { HOLE, type Value } from "../evaluator/values";
import { type Call, effect, type Outcome, read, textsOf, textsUnder, undecided } from "./call";
import { callsBefore } from "./classify";
import { usageOf } from "./naming/usage";

const STANDARD_TEXT = /\bE'(?:[^'\\]|\\[^])*'|'[^']*'|"[^"]*"|`[^`]*`|\$(\w*)\$[^]*?\$\1\$|--.*|\/\*[^]*?\*\//gi;
const MYSQL_TEXT = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|(?:--|#).*|\/\*[^]*?\*\//g;
const KEYWORD = /^[\s(]*(?:EXPLAIN\s+(?:ANALYZE|\(\s*ANALYZE[^)]*\))\s*)?([A-Z]+)\b(?!\0)/;
const INNER_KEYWORDS = /(?<=[()]\s*)(?:INSERT(?=\s+INTO)|UPDATE(?=\s[^()]*\bSET\b)|DELETE(?=\s+FROM))/g;
const NEW_TEMPORARY = /^\s*CREATE\s+TEMP(?:ORARY)?\s+(?:TABLE|VIEW)\s+(?:IF\s+NOT\s+EXISTS\s+)?(\w*)/;
const CREATES_IF_MISSING = /^\s*CREATE\s+(?:\w+\s+){1,2}IF\s+NOT\s+EXISTS\b/;
const TARGET = /^\s*[A-Z]+\s+(?:(?:INTO|FROM|TEMPORARY|TABLE|VIEW|IF|EXISTS)\s+)*(\w+)\b(?!\s*[,.\0])/;

const READING_KEYWORDS = [
  ...["SELECT", "WITH", "VALUES", "TABLE", "SHOW", "DESCRIBE", "DESC", "EXPLAIN", "PRAGMA", "USE", "SET", "DECLARE"],
  ...["FETCH", "CLOSE", "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "SAVEPOINT", "RELEASE", "RESET", "DISCARD"],
];
const STATEMENT =
  /^\s*(?:SELECT\s[^]*\bFROM|WITH\s+\w+\s+AS|INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|(?:DROP|TRUNCATE|CREATE|ALTER)\s+TABLE)\b/i;

/** A clause or an expression, such as `where id = 1` or `count(*)`. */
const PIECE =
  /^\s*(?:(?:WHERE|AND|OR|ORDER|GROUP|LIMIT|OFFSET|CASE|ASC|DESC)\b|[\w."]+\s*(?:\(|[=<>]|$)|$)(?<!\b(?:VACUUM|ANALYZE|REINDEX|CHECKPOINT)\s*)[^;]*$/i;

const QUERY = read("queries a database");
const SETS_UP = effect("runs an SQL CREATE … IF NOT EXISTS", "write", "external", "incidental");
const UNKNOWN_SQL: Outcome = undecided("SQL that is made at run time");

/** Whether text that could be anything is an SQL statement. */
export function isSql(text: string): boolean {
  return STATEMENT.test(text);
}

/** What a query does. It is a string, a tagged template, an object that holds one, or a list of those. */
export function sql(call: Call, query: Value | undefined): Outcome[] {
  const queries = query?.kind === "array" && !ts.isTaggedTemplateExpression(call.site) ? possibleItems(query) : [query];
  const texts = queries.flatMap((each) => textsUnder(call, each, ["text", "sql", "query", "sqlText"]));
  // The call that runs the whole statement is judged.
  const isPiece = (text: string): boolean => PIECE.test(text) && usageOf(call.site).result !== "awaited";
  return texts.length > 0
    ? sqlOutcomes(
        call,
        texts.filter((text) => !isPiece(text)),
        call.callee.module,
      )
    : [UNKNOWN_SQL];
}

/** For `prepare(sql).run()`. */
export function preparedSql(call: Call): Outcome[] {
  const given = callsBefore(call.callee)
    .slice(0, -1)
    .map(({ result }) => result);
  const prepared = given.find(({ path }) => /\.(?:prepare|query)\w*\(\)$/.test(path));
  const nearest = callsBefore(call.callee).find(({ result }) =>
    textsOf(result.args?.[0]).some((text) => /\s/.test(text)),
  );
  return sql(call, (prepared ?? nearest?.result)?.args?.[0]);
}

export function sqlOutcomes(
  { temporaryTables }: Pick<Call, "temporaryTables">,
  texts: readonly string[],
  driver = "",
): Outcome[] {
  const quotedOrComment = /mysql|maria/.test(driver) ? MYSQL_TEXT : STANDARD_TEXT;
  return texts
    .flatMap((text) => text.replace(quotedOrComment, " ").toUpperCase().split(";"))
    .filter((statement) => statement.trim() !== "")
    .flatMap((statement) => {
      const created = NEW_TEMPORARY.exec(statement)?.[1];
      if (created) temporaryTables.add(created);
      const isTemporary = created !== undefined || temporaryTables.has(TARGET.exec(statement)?.[1] ?? "");
      if (isTemporary) return [QUERY];
      return CREATES_IF_MISSING.test(statement) ? [SETS_UP] : keywordsOf(statement).map(outcomeOf);
    });
}

function keywordsOf(statement: string): string[] {
  const [, first = HOLE] = KEYWORD.exec(statement) ?? [];
  if (first === "PRAGMA" && /\b(?:\w+_VERSION|APPLICATION_ID)\s*[=(]/.test(statement)) return ["ALTER"];
  // A common table expression may wrap a statement that writes, or be followed by one.
  return (first === "WITH" ? statement.match(INNER_KEYWORDS) : null) ?? [first];
}

function outcomeOf(keyword: string): Outcome {
  const summary = `runs an SQL ${keyword}`;
  if (["DELETE", "DROP", "TRUNCATE"].includes(keyword)) return effect(summary, "destructive", "external");
  if (["INSERT", "UPDATE", "REPLACE", "MERGE"].includes(keyword)) return effect(summary, "write", "external");
  // These may change nothing, as when a right is granted again.
  if (["CREATE", "ALTER", "GRANT", "REVOKE"].includes(keyword)) return effect(summary, "write", "external", "may-read");
  return READING_KEYWORDS.includes(keyword) ? QUERY : UNKNOWN_SQL;
}
