/** What SQL does, as far as its text shows. Whether its holes could change that is not asked here. */
import { HOLE } from "../evaluator/values";
import { isHarmlessPragma, meaningOfFunction } from "./sql-functions";

export interface SqlOperation {
  /** In upper case. For a function, its name. */
  readonly verb: string;
  /** Empty where it has none, or that is not known. */
  readonly table: string;
  /** `sets-up` is what readers do too, to have their storage there. `calls` is of a function that is not known. */
  readonly does: "read" | "write" | "may-write" | "destructive" | "sets-up" | "calls" | "unknown";
}

const STANDARD_TEXT = /\bE'(?:[^'\\]|\\[^])*'|'[^']*'|"[^"]*"|`[^`]*`|\$(\w*)\$[^]*?\$\1\$|--.*|\/\*[^]*?\*\//gi;
/** MySQL runs what stands in a comment that starts with `!`. */
const MYSQL_TEXT = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|(?:--(?=\s)|#).*|\/\*(?!!)[^]*?\*\//g;
/** Stands before a name that was in quotes, so that it is taken for no keyword. */
const QUOTED = "_quoted_";

const NAME = "([\\w.\\0]+)";
const KEYWORD = /^[\s(]*(?:EXPLAIN\s+(?:ANALYZE(?:\s+VERBOSE)?|\([^)]*\bANALYZE[^)]*\))\s*)?([A-Z]+)\b(?!\0)/i;
const INNER_WRITES =
  /(?<=[()]\s*)(?:(?:INSERT|MERGE|REPLACE)(?=\s+(?:OR\s+\w+\s+)?INTO)|UPDATE(?=\s[^()]*\bSET\b)|DELETE(?=\s+FROM))/gi;
const NEW_TEMPORARY = /^\s*CREATE\s+TEMP(?:ORARY)?\s+(?:TABLE|VIEW)\s+(?:IF\s+NOT\s+EXISTS\s+)?(\w*)/i;
const CREATES_IF_MISSING = /^\s*CREATE\s+(?:\w+\s+){1,2}IF\s+NOT\s+EXISTS\b/i;
const LEADING_WORDS = "INTO|FROM|TEMPORARY|TABLE|VIEW|INDEX|UNIQUE|VIRTUAL|IF|NOT|EXISTS|OR|REPLACE|IGNORE|ONLY";
const TARGET = new RegExp(`^[\\s(]*[A-Z]+\\s+(?:(?:${LEADING_WORDS})\\s+)*${NAME}(\\s*,)?`, "i");
const SOURCES = new RegExp(
  `(?<!(?:EXTRACT|SUBSTRING|TRIM)\\s*\\([^()]{0,40}|DISTINCT\\s+)\\b(?:FROM|JOIN)\\s+${NAME}(?![\\w.\\0]|\\s*\\()`,
  "gi",
);
const SELECTS_INTO = new RegExp(`\\bINTO\\s+(?!@|#|TEMP(?:ORARY)?\\b)(?:(?:TABLE|UNLOGGED)\\s+)*${NAME}?`, "i");
/** Not the name of a table expression or an alias with its columns. */
const CALLS = new RegExp(`(?<![\\w.\\0$:@]|\\bAS\\s+)${NAME}\\s*\\((?![\\w\\s,]*\\)\\s*AS\\s*\\()`, "gi");

const QUERIES = ["SELECT", "WITH", "VALUES", "TABLE", "SHOW", "DESCRIBE", "DESC", "DECLARE", "FETCH"];
const SESSION_VERBS = [
  "USE",
  "SET",
  "CLOSE",
  "BEGIN",
  "START",
  "COMMIT",
  "END",
  "ROLLBACK",
  "SAVEPOINT",
  "RELEASE",
  "RESET",
  "DISCARD",
];
/** These start like a session's own business, and reach beyond it or run a block of code. */
const BEYOND_SESSION =
  /^\s*(?:SET\s+(?:@@)?(?:GLOBAL|PERSIST\w*|PASSWORD|DEFAULT|CLUSTER)\b|(?:RESET|START)\s+(?:MASTER|SLAVE|REPLICA|BINARY|PERSIST)|\w+\s+PREPARED\b|BEGIN\s+(?!$|(?:TRAN\w*|WORK|READ|ISOLATION|DEFERRED|IMMEDIATE|EXCLUSIVE)\b))/i;
/** SQL Server needs no semicolon between two statements. */
const LATER_STATEMENT =
  /\b(?:DELETE\s+FROM|INSERT\s+INTO|UPDATE\s+[\w.\0]+\s+SET|(?:DROP|TRUNCATE|ALTER)\s+TABLE|EXEC(?:UTE)?\s+\w)/i;
/** Even a plain word could be `DELETE` or `INTO` there. */
const HOLE_FOR_KEYWORD = /(?<!EXTRACT\s*)\(\s*\0\s+(?:FROM|INTO|[\w.\0]+\s+SET)\b|\s\0\s+[\w.\0]+\s+FROM\b/i;
const WRITING_VERBS: ReadonlyMap<string, SqlOperation["does"]> = new Map([
  ...["DELETE", "DROP", "TRUNCATE"].map((verb) => [verb, "destructive"] as const),
  ...["INSERT", "UPDATE", "REPLACE", "MERGE"].map((verb) => [verb, "write"] as const),
  // These may change nothing, as when a right is granted again.
  ...["CREATE", "ALTER", "GRANT", "REVOKE"].map((verb) => [verb, "may-write"] as const),
]);

const STATEMENT =
  /^\s*(?:SELECT\s[^]*\bFROM|WITH\s+\w+\s+AS|INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|(?:DROP|TRUNCATE|CREATE|ALTER)\s+TABLE)\b/i;

/** Whether text that could be anything is an SQL statement. */
export function isSql(text: string): boolean {
  return STATEMENT.test(text);
}

/** `temporaryTables` are those made so far, and it adds to them. To change one of those is to read. */
export function operationsInSql(text: string, temporaryTables = new Set<string>(), driver = ""): SqlOperation[] {
  return codeOf(text, driver)
    .split(";")
    .filter((statement) => statement.trim() !== "")
    .flatMap((statement) => {
      const created = NEW_TEMPORARY.exec(statement)?.[1];
      if (created) temporaryTables.add(created.toLowerCase());
      const [, target = "", isOneOfSeveral] = TARGET.exec(statement) ?? [];
      const verb = KEYWORD.exec(statement)?.[1]?.toUpperCase() ?? HOLE;
      const isTemporary = WRITING_VERBS.has(verb) && !isOneOfSeveral && temporaryTables.has(target.toLowerCase());
      return created === undefined && !isTemporary
        ? operationsOf(statement, verb)
        : [
            operation(verb, "read", target),
            ...innerWrites(statement),
            ...functionsIn(statement.replace(/^[^]*?(?=\b(?:SELECT|VALUES|SET|WHERE)\b|$)/i, "")),
          ];
    });
}

/** For a clause or an expression: the functions in it that do more than compute. */
export function operationsInPiece(text: string, driver: string): SqlOperation[] {
  return functionsIn(codeOf(text, driver));
}

/** Without comments and strings. */
function codeOf(text: string, driver: string): string {
  return text.replace(/mysql|maria/.test(driver) ? MYSQL_TEXT : STANDARD_TEXT, (found) =>
    /^["`]/.test(found) ? QUOTED + found.slice(1, -1).replace(/[^\w.\0]/g, "_") : " ",
  );
}

function operation(verb: string, does: SqlOperation["does"], table = ""): SqlOperation {
  return { verb, does, table: table.replaceAll(QUOTED, "") };
}

function operationsOf(statement: string, verb: string): SqlOperation[] {
  const writing = WRITING_VERBS.get(verb);
  const target = TARGET.exec(statement.replace(/^\s*EXPLAIN\b.*?(?=\b(?:DELETE|INSERT|UPDATE)\b)/is, ""))?.[1];
  if (writing)
    return [
      operation(verb, CREATES_IF_MISSING.test(statement) ? "sets-up" : writing, target),
      ...innerWrites(statement),
    ];
  if (verb === "PRAGMA") return [pragma(statement)];
  // With no ANALYZE it only plans.
  if (verb === "EXPLAIN") return [operation(verb, /^\s*EXPLAIN[\s(\w,]*\0/i.test(statement) ? "unknown" : "read")];
  const isKnown = QUERIES.includes(verb) || (SESSION_VERBS.includes(verb) && !BEYOND_SESSION.test(statement));
  if (!isKnown) return [operation(verb, "unknown")];

  // A common table expression may wrap a statement that writes, or be followed by one.
  const writes = innerWrites(statement);
  if (writes.length > 0) return writes;
  if (LATER_STATEMENT.test(statement) || HOLE_FOR_KEYWORD.test(statement)) return [operation(verb, "unknown")];
  const into = SELECTS_INTO.exec(statement);
  const tables = [...statement.matchAll(SOURCES)]
    .map(([, table = ""]) => table)
    .filter((table) => table.includes(HOLE) || !new RegExp(`\\b${table}\\s+AS\\s*\\(`, "i").test(statement));
  return [
    ...(QUERIES.includes(verb) ? (tables.length > 0 ? tables : [""]) : []).map((table) =>
      operation(verb === "WITH" ? "SELECT" : verb, "read", table),
    ),
    ...(into ? [operation("SELECT INTO", "write", into[1])] : []),
    ...(/\bNEXT\s+VALUE\s+FOR\b|\.NEXTVAL\b/i.test(statement) ? [operation("nextval()", "write")] : []),
    ...functionsIn(statement),
  ];
}

function innerWrites(statement: string): SqlOperation[] {
  return [...statement.matchAll(INNER_WRITES)].map(({ 0: word, index }) =>
    operation(
      word.toUpperCase(),
      WRITING_VERBS.get(word.toUpperCase()) ?? "write",
      TARGET.exec(statement.slice(index))?.[1],
    ),
  );
}

function functionsIn(code: string): SqlOperation[] {
  return [...code.matchAll(CALLS)].flatMap(([, spelt = ""]) => {
    const name = spelt.replaceAll(QUOTED, "");
    const meaning = meaningOfFunction(name.toLowerCase());
    return meaning === "computes" || /^\d+$/.test(name) ? [] : [operation(`${name}()`, meaning ? "write" : "calls")];
  });
}

function pragma(statement: string): SqlOperation {
  const [, name = HOLE, argument] = /PRAGMA\s+(?:\w+\.)?([\w\0]+)\s*([=(])?/i.exec(statement.toLowerCase()) ?? [];
  if (name.includes(HOLE)) return operation("PRAGMA", "unknown");
  if (isHarmlessPragma(name, argument !== undefined)) return operation("PRAGMA", "read", name);
  return operation("PRAGMA", name === "journal_mode" ? "sets-up" : "may-write", name);
}
