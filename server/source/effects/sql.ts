import { HOLE, type Value } from "../evaluator/values";
import { type Call, effect, type Outcome, read, textsOf } from "./call";

const QUOTED_OR_COMMENT = /'(?:[^']|'')*'|"[^"]*"|`[^`]*`|\$(\w*)\$[\s\S]*?\$\1\$|--.*|\/\*[\s\S]*?\*\//g;
const UNKNOWN_SQL: Outcome = { kind: "unseen", what: "SQL that is not literal" };

/** What a query does. It is a string, a tagged template, or an object with `text` or `sql`. */
export function sql({ member }: Call, query: Value | undefined): Outcome[] {
  const texts =
    query?.kind === "object" ? ["text", "sql"].flatMap((key) => textsOf(member(query, key))) : textsOf(query);
  const statements = texts.flatMap((text) => text.replace(QUOTED_OR_COMMENT, " ").toUpperCase().split(";"));
  return statements.filter((statement) => statement.trim() !== "").flatMap(statementOutcomes);
}

function statementOutcomes(statement: string): Outcome[] {
  const [, first = HOLE] = /^[\s(]*(?:EXPLAIN\s+ANALYZE\s+)?([A-Z]+)\b(?!\0)/.exec(statement) ?? [];
  // A common table expression may wrap a statement that writes, or be followed by one.
  const inner =
    first === "WITH"
      ? statement.match(/(?<=[()]\s*)(?:INSERT(?=\s+INTO)|UPDATE(?=\s[^()]*\bSET\b)|DELETE(?=\s+FROM))/g)
      : null;
  return (inner ?? [first]).map((keyword) => {
    const summary = `runs an SQL ${keyword}`;
    if (["DELETE", "DROP", "TRUNCATE"].includes(keyword)) return effect(summary, "destructive", "external");
    if (["INSERT", "UPDATE", "REPLACE", "MERGE"].includes(keyword)) return effect(summary, "write", "external");
    // These may change nothing that lasts, as with a temporary table or `IF NOT EXISTS`.
    if (["CREATE", "ALTER", "GRANT", "REVOKE"].includes(keyword)) return effect(summary, "write", "external", false);
    return [HOLE, "CALL", "DO", "EXEC", "EXECUTE", "COPY"].includes(keyword) ? UNKNOWN_SQL : read("queries a database");
  });
}
