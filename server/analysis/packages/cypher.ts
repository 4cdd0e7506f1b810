/** Judges a Cypher query by its clauses. A transaction that was opened for reading does not stop a write on every server. */
import { HOLE } from "../evaluator/values";
import { effect, type Judge, textsUnder, undecided } from "./call";

const NOT_CLAUSES = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\/\/.*|\/\*[^]*?\*\/|[.$]\w+/g;
const WRITING = /\b(?:CREATE|MERGE|INSERT|SET|REMOVE|DELETE|DROP|ALTER|RENAME|GRANT|DENY|REVOKE)\b/gi;
const READING = /^\s*(?:OPTIONAL|MATCH|RETURN|WITH|UNWIND|SHOW|EXPLAIN)\b/i;
/** A procedure, or a function of a library, may do anything. */
const OPAQUE = /\b(?:CALL|LOAD|FOREACH|TERMINATE|apoc)\b/i;

export const cypher: Judge = (call) => {
  const texts = textsUnder(call, call.args[0], ["text"]);
  return (texts.length > 0 ? texts : [HOLE]).map((text) => {
    const clauses = text.replace(NOT_CLAUSES, " ");
    const verbs = (clauses.match(WRITING) ?? []).map((verb) => verb.toUpperCase());
    const deleting = verbs.find((verb) => verb === "DELETE" || verb === "DROP");
    const subject = {
      kind: "package",
      operation: deleting ?? verbs[0] ?? "MATCH",
      target: call.callee.module,
    } as const;
    if (verbs.length > 0)
      return effect(subject, `runs a Cypher ${subject.operation}`, deleting ? "destructive" : "write", "external");
    return READING.test(clauses) && !OPAQUE.test(clauses) && !text.includes(HOLE)
      ? effect(subject, "queries a database", "read", "external")
      : { ...undecided("what this Cypher query does", subject), decidedBy: call.args.slice(0, 1) };
  });
};
