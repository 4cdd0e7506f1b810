/** Judges a call that no package file lists. It is never more than unread, with an alarm if its name suggests a write. */
import { quote } from "../../base/wording";
import type { PackageCall } from "../../readers/facts/code";
import { chainOf, type External, GLOBAL, HOLE } from "../evaluator/values";
import { type Call, type EffectSubject, impactOf, type Outcome, textsOf, valuesUnder } from "./call";
import { classify } from "./classify";
import { packageSubject, patternFor } from "./declared";
import { isGeneric, type NamedCall, type Suspicion, suspicionOf, suspicionOfArguments } from "./naming/by-name";

/** Where a generic call's options name its operation. */
const OPERATION_KEYS = ["method", "sql", "command", "action", "operation"];

/** `subject` is the callee, or the command that it sends. */
export function byName(call: Call, subject: External): Outcome[] {
  const { names } = classify(call.callee);
  const { module, obstacle } = chainOf(call.callee).at(-1) ?? call.callee;
  const pattern = patternFor(classify(subject).names);
  if (obstacle) {
    const what = `a call into ${quote(module)}, which ${obstacle.cause}`;
    return [
      ...suspected(call, names, `${pattern} in ${quote(module)}`),
      { kind: "unread", what, advice: obstacle.advice },
    ];
  }
  if (module === GLOBAL) return [...suspected(call, names, pattern), { kind: "unread" }];
  const generic = isGeneric(call, names.at(-1) ?? "");
  const packageCall =
    names.at(-1) === "?"
      ? undefined
      : { package: subject.module, pattern, isGeneric: generic || pattern.includes("*") };
  const label = subject === call.callee ? patternFor(names) : `${patternFor(names)} with ${pattern}`;
  const decidedBy = generic
    ? valuesUnder(call, call.args[0], OPERATION_KEYS).filter((value) => textsOf(value)[0]?.startsWith(HOLE))
    : undefined;
  return [
    ...suspected(call, names, `${module}'s ${label}`, packageCall),
    {
      kind: "unread",
      packageCall,
      subject: packageSubject(subject.module, classify(subject).names, "comment"),
      decidedBy,
    },
  ];
}

/** The outcomes that a name alone supports. `label` completes "calls …". */
export function suspected(
  call: NamedCall,
  names: readonly string[],
  label: string,
  packageCall?: PackageCall,
): Outcome[] {
  const suspicion = suspicionOf(call, names);
  return suspicion
    ? [outcomeOfSuspicion(suspicion, packageSubject(packageCall?.package ?? "*", names, "name"), label, packageCall)]
    : [];
}

function outcomeOfSuspicion(
  { name, isDestructive }: Suspicion,
  subject: EffectSubject,
  label: string,
  packageCall?: PackageCall,
): Outcome {
  const detail = label.endsWith(name) ? "" : name.replaceAll(HOLE, "…");
  const operation = `${subject.operation} ${detail}`.trim();
  const summary = `calls ${label}${detail && ` with ${quote(detail)}`}`;
  const impact = impactOf(
    { ...subject, operation },
    summary,
    isDestructive ? "destructive" : "write",
    "external",
    "name",
  );
  return { kind: "effect", impact: { ...impact, packageCall } };
}

/**
 * Whether the arguments name a write, so that a `read` entry under `effects` for a generic call such as `request` must
 * not apply.
 */
export function beliesEntry(call: Call, names: readonly string[]): boolean {
  const methods = call.args.flatMap((arg) => (arg.kind === "object" ? valuesUnder(call, arg, ["method"]) : []));
  return (
    isGeneric(call, names.at(-1) ?? "") &&
    (suspicionOfArguments(call) !== undefined || methods.some(({ kind }) => kind !== "primitive"))
  );
}
