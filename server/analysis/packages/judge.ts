/** Decides what a call into a package does: by the project's word, else by a package file, else by its name. */
import * as ts from "typescript";
import { quote } from "../../base/wording";
import { isDataMethodName, replacesText } from "../evaluator/data-methods";
import {
  type External,
  HOLE,
  optionsOf,
  step,
  stringOf,
  truthOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { type Call, effect, type Judge, type Outcome, type EffectSubject, textsOf, undecided } from "./call";
import { callsBefore, classify, type KnownCall } from "./classify";
import { cypher } from "./cypher";
import { declaredEffect, packageSubject, patternFor } from "./declared";
import { FILE_JUDGES } from "./files";
import { sendsGraphql } from "./graphql";
import { request, route, verb } from "./http";
import { rowFor } from "./lookup";
import { concernsLocalThing, makesClient, verbOf } from "./naming/verbs";
import type { Behaviour, PackageFile, PackageRow } from "./package-file";
import { preparedSql, sql, sqlPiece, sqlPragma } from "./sql";
import { runsCode, startsSubprocess } from "./subprocess";
import { beliesEntry, byName } from "./unlisted";

const ALSO_WRITES = /[a-z](?:Or|And)(?:Create|Insert|Update|Upsert|Delete|Remove|Set|Add|Lock|Save|Send)/;

export interface Judgement {
  readonly outcomes: readonly Outcome[];
  /** The earlier calls in its chain that only led up to it, and so need no note of their own. */
  readonly covers: readonly External[];
}

export function judge(call: Call): Judgement {
  const { callee } = call;
  const known = classify(callee);
  const subject = commandIn(call, known) ?? callee;
  const { names } = classify(subject);
  const declared = declaredEffect(call.declared.effects, subject.module, names);
  const leading = (isCovered: (name: string) => boolean): External[] =>
    [...callsBefore(callee), ...(subject === callee ? [] : [{ callee: subject }])]
      .map((each) => each.callee)
      .filter((each) => isCovered(classify(each).names.at(-1) ?? ""));
  // A command does nothing until it is sent.
  if (ts.isNewExpression(call.site) && known.row && callee.path.endsWith("Command"))
    return { outcomes: [], covers: [] };
  if (declared && !(declared === "read" && beliesEntry(call, names))) {
    const summary = `calls ${patternFor(names)} of ${subject.module}, which plugwright.json lists as "${declared}"`;
    const outcome = effect(packageSubject(subject.module, names, "project"), summary, declared, "external");
    return { outcomes: [outcome], covers: leading((name) => makesClient(name) || verbOf(name).kind !== "read") };
  }
  if (isOnResult(call, known)) return { outcomes: [], covers: [] };
  const outcomes =
    known.row && known.file && names.at(-1) !== "?" ? byRow(call, known.file, known.row, known.names) : undefined;
  return outcomes ? { outcomes, covers: [] } : { outcomes: byName(call, subject), covers: leading(makesClient) };
}

/** The class of the command, for `client.send(new DeleteThingCommand())`. */
function commandIn({ args: [first], callee }: Call, { row }: KnownCall): External | undefined {
  const takesCommand = row ? row.does === "command-object" : /\.(?:send|execute|dispatch)$/.test(callee.path);
  return takesCommand && first?.kind === "external" && first.args && /\.[A-Z]\w*\(\)$/.test(first.path)
    ? first.parent
    : undefined;
}

/** Whether it is a method of plain data, on something that an earlier call gave back. */
function isOnResult({ callee, args, site, declared }: Call, { names, row }: KnownCall): boolean {
  const name = names.at(-1) ?? "";
  const isListener = name === "on" || name === "once";
  if (row || !(isListener || isDataMethodName(name, false)) || names.length < 2) return false;
  const isData = callsBefore(callee).some((earlier) => {
    const known = classify(earlier.callee);
    const does = declaredEffect(declared.effects, callee.module, known.names) ?? known.row?.does;
    return does === undefined ? verbOf(known.names.at(-1) ?? "").kind === "read" : does !== "harmless";
  });
  if (isListener) return isData;
  const isAwaited = ts.isAwaitExpression(site.parent) && name !== "json" && name !== "text";
  return !isAwaited && isDataMethodName(name, !isData && !replacesText(name, args));
}

const JUDGES: Partial<Record<Behaviour, Judge>> = {
  ...FILE_JUDGES,
  "http-request": request,
  "http-verb": verb,
  graphql: sendsGraphql,
  sql,
  "sql-tag": (call) => (ts.isTaggedTemplateExpression(call.site) ? sql(call) : []),
  "sql-prepared": preparedSql,
  "sql-piece": sqlPiece,
  "sql-pragma": sqlPragma,
  "runs-code": runsCode,
  cypher,
};

/** Undefined where the row leaves it to the name after all. */
function byRow(
  call: Call,
  file: PackageFile,
  row: PackageRow,
  names: readonly string[],
): readonly Outcome[] | undefined {
  const { does, scope = "external" } = row;
  const [first] = call.args;
  const summary = (deed: string): string => row.summary ?? `${deed} ${file.title} (${patternFor(names)})`;
  const subject = packageSubject(call.callee.module, names, "description");
  const unread = { ...undecided(`what ${patternFor(names)} does`, subject), decidedBy: call.args.slice(0, 1) };
  if (isSwitchedOff(call, row)) return [];
  const option = writingOption(call, row);
  if (option === HOLE) return [undecided(`the options of ${patternFor(names)}, some of which write`, subject)];
  if (option)
    return [effect(subject, `calls ${patternFor(names)} with ${quote(option)}, which writes`, "write", scope)];
  switch (does) {
    case "read":
      // A pattern such as `get*` does not speak for `getOrCreate`.
      if (ALSO_WRITES.test(names.at(-1) ?? "")) return undefined;
      return [effect(subject, summary("reads from"), does, scope)];
    case "write":
      return [effect(subject, summary("writes to"), does, scope)];
    case "destructive":
      return [effect(subject, summary("deletes from"), does, scope)];
    case "may-write":
      return [
        ...unlessNamedToRead(first, effect(subject, summary("may write to"), "write", scope, "may-read")),
        unread,
      ];
    case "unread":
      return [unread];
    case "subprocess":
      return startsSubprocess(call, row.program);
    case "aggregation":
      return aggregation(
        first?.kind === "object" && first.properties.has("pipeline") ? call.member(first, "pipeline") : first,
        file,
        subject,
      );
    case "http-route":
      return first?.kind === "external" && !first.args ? byOthers(call, [step(first, "()", [])]) : route(call);
    case "command-object":
      return byOthers(call, optionsOf(first ?? UNKNOWN));
    case "method-by-name":
      return byMethodNames(call, file, names);
    default:
      return JUDGES[does]?.(call) ?? [];
  }
}

/** A stored function's name, such as `get_totals` or `set_user_id`, takes the alarm off and proves nothing. */
function unlessNamedToRead(name: Value | undefined, write: Outcome): Outcome[] {
  const verb = verbOf(/^\w+$/.exec(stringOf(name) ?? "")?.[0] ?? "");
  return verb.kind === "read" || concernsLocalThing(verb) ? [] : [write];
}

/** Judges the calls that gave these values in the place of this one. */
function byOthers(call: Call, results: readonly Value[]): Outcome[] | undefined {
  const all = results.map((result) => {
    if (result.kind !== "external" || !result.args || !result.parent) return undefined;
    const { file, row, names } = classify(result.parent);
    const isListed = file && row && row.does !== "harmless";
    return isListed ? byRow({ ...call, callee: result.parent, args: result.args }, file, row, names) : undefined;
  });
  return all.every((outcomes) => outcomes !== undefined) ? all.flat() : undefined;
}

function byMethodNames(call: Call, file: PackageFile, names: readonly string[]): Outcome[] | undefined {
  const [first] = call.args;
  const all = textsOf(first?.kind === "array" ? first.items[0] : first).map((method) => {
    const path = [...names.slice(0, -1), ...method.split(".")];
    const row = method.includes(HOLE) ? undefined : rowFor(file, path, "anyCase");
    return row && row.does !== "method-by-name"
      ? byRow({ ...call, args: call.args.slice(1) }, file, row, path)
      : undefined;
  });
  return all.length > 0 && all.every((outcomes) => outcomes !== undefined) ? all.flat() : undefined;
}

function aggregation(pipeline: Value | undefined, { title }: PackageFile, subject: EffectSubject): Outcome[] {
  const stages = (pipeline ? optionsOf(pipeline) : []).flatMap((list) =>
    list.kind === "array" ? [...list.items, ...(list.rest ? optionsOf(list.rest) : [])] : [list],
  );
  const writes = stages.some(
    (stage) => stage.kind === "object" && (stage.properties.has("$out") || stage.properties.has("$merge")),
  );
  if (writes) return [effect(subject, `writes the result of an aggregation to ${title}`, "write", "external")];
  return stages.every(({ kind }) => kind === "object")
    ? [effect(subject, `queries ${title}`, "read", "external")]
    : [
        {
          ...undecided("an aggregation that is made at run time", subject),
          decidedBy: stages.filter(({ kind }) => kind !== "object"),
        },
      ];
}

/** The row's option that is set, or a hole where the options are not known. */
function writingOption({ callee, args, member }: Call, { writesWith }: PackageRow): string | undefined {
  if (!writesWith) return undefined;
  const given = optionsOf(
    (writesWith.of === "client" ? callsBefore(callee).at(-1)?.result.args : args)?.[0] ?? UNDEFINED,
  );
  const isSet = (key: string): boolean =>
    given.some((each) => each.kind === "object" && each.properties.has(key) && truthOf(member(each, key)) !== false);
  const isUnknown = given.some((each) =>
    each.kind === "object" ? (each.origin ?? each.others) : each.kind === "unknown",
  );
  return writesWith.options.find(isSet) ?? (isUnknown ? HOLE : undefined);
}

/** Some clients can be made so that they reach nothing: a database in memory, a mailer that only renders. */
function isSwitchedOff({ callee }: Call, { unlessOptions = [] }: PackageRow): boolean {
  const [setup] = callsBefore(callee).at(-1)?.result.args ?? [];
  if (setup?.kind === "primitive") return setup.value === ":memory:";
  return (
    setup?.kind === "object" &&
    unlessOptions.some((key) => {
      const option = setup.properties.get(key);
      return option !== undefined && truthOf(option.value) === true;
    })
  );
}
