import { HOLE, type Value } from "../evaluator/values";
import { type Call, effect, type Outcome, read, textsOf } from "./call";

const STANDARD_TEXT = /\bE'(?:[^'\\]|\\[^])*'|'[^']*'|"[^"]*"|`[^`]*`|\$(\w*)\$[^]*?\$\1\$|--.*|\/\*[^]*?\*\//gi;
const MYSQL_TEXT = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|(?:--|#).*|\/\*[^]*?\*\//g;
const KEYWORD = /^[\s(]*(?:EXPLAIN\s+(?:ANALYZE|\(\s*ANALYZE[^)]*\))\s*)?([A-Z]+)\b(?!\0)/;
const INNER_KEYWORDS = /(?<=[()]\s*)(?:INSERT(?=\s+INTO)|UPDATE(?=\s[^()]*\bSET\b)|DELETE(?=\s+FROM))/g;
const NEW_TEMPORARY = /^\s*CREATE\s+TEMP(?:ORARY)?\s+(?:TABLE|VIEW)\s+(?:IF\s+NOT\s+EXISTS\s+)?(\w*)/;
const TARGET = /^\s*[A-Z]+\s+(?:(?:INTO|FROM|TEMPORARY|TABLE|VIEW|IF|EXISTS)\s+)*(\w+)\b(?!\s*[,.\0])/;

const QUERY = read("queries a database");
const UNKNOWN_SQL: Outcome = { kind: "unread", what: "SQL that is not literal" };

/** What a query does. It is a string, a tagged template, or an object with `text` or `sql`. */
export function sql({ callee, member, temporaryTables }: Call, query: Value | undefined): Outcome[] {
  const texts =
    query?.kind === "object" ? ["text", "sql"].flatMap((key) => textsOf(member(query, key))) : textsOf(query);
  const quotedOrComment = callee.module === "mysql2" ? MYSQL_TEXT : STANDARD_TEXT;
  return texts
    .flatMap((text) => text.replace(quotedOrComment, " ").toUpperCase().split(";"))
    .filter((statement) => statement.trim() !== "")
    .flatMap((statement) => {
      const created = NEW_TEMPORARY.exec(statement)?.[1];
      if (created) temporaryTables.add(created);
      const isTemporary = created !== undefined || temporaryTables.has(TARGET.exec(statement)?.[1] ?? "");
      return isTemporary ? [QUERY] : keywordsOf(statement).map(outcomeOf);
    });
}

function keywordsOf(statement: string): string[] {
  const [, first = HOLE] = KEYWORD.exec(statement) ?? [];
  // A common table expression may wrap a statement that writes, or be followed by one.
  return (first === "WITH" ? statement.match(INNER_KEYWORDS) : null) ?? [first];
}

function outcomeOf(keyword: string): Outcome {
  const summary = `runs an SQL ${keyword}`;
  if (["DELETE", "DROP", "TRUNCATE"].includes(keyword)) return effect(summary, "destructive", "external");
  if (["INSERT", "UPDATE", "REPLACE", "MERGE"].includes(keyword)) return effect(summary, "write", "external");
  // These may change nothing, as with `IF NOT EXISTS`.
  if (["CREATE", "ALTER", "GRANT", "REVOKE"].includes(keyword)) return effect(summary, "write", "external", false);
  return [HOLE, "CALL", "DO", "EXEC", "EXECUTE", "COPY"].includes(keyword) ? UNKNOWN_SQL : QUERY;
}
