/** Judges a call that no package file lists. A name can suggest a write, and never proves anything. */
import * as ts from "typescript";
import { meaningOfMethod } from "../../../base/http-methods";
import { optionsOf, stringOf, type Value } from "../../evaluator/values";
import { type Call, textsUnder } from "../call";
import { namesIn } from "../call-path";
import { operationOf } from "../../requests/graphql-operation";
import { isSql, operationsInSql } from "../sql-statements";
import { suggestedByRequest } from "./routes";
import { type Usage, usageOf } from "./usage";
import { concernsLocalThing, makesClient, namesLocalThing, type Verb, verbOf, wordsIn } from "./verbs";

export type NamedCall = Pick<Call, "args" | "site" | "member">;

export interface Suspicion {
  /** The method, command class or route that suggests the write. */
  readonly name: string;
  readonly isDestructive: boolean;
}

/** Methods that do whatever their arguments say. */
const DISPATCHERS =
  /^(?:(?:raw|api|make|do|send)?(?:request|call|fetch)|send|exec|execute|run|invoke|api|query|sql|rpc|do|dispatch|mutate|command|graphql|default|<call>|call(?:Api|Method))$/i;

/** Called on a client with nothing else said, these end or begin its life. */
const LIFECYCLE = [
  "close",
  "start",
  "stop",
  "destroy",
  "terminate",
  "kill",
  "abort",
  "reset",
  "clear",
  "flush",
  "release",
  "pause",
  "resume",
  "register",
  "join",
  "leave",
  "unsubscribe",
  "subscribe",
];

/** Verbs that still mean a write in the middle of a chain. Others are nouns there: `comment(id).get()`. */
const BUILDER_VERBS = [
  "create",
  "update",
  "insert",
  "upsert",
  "delete",
  "del",
  "destroy",
  "remove",
  "put",
  "patch",
  "send",
  "add",
  "set",
];

const SUBMITS = /^(?:execute|submit|send)$/;

/** These verbs are not used for changes in memory, so they suggest a write even when the call is not awaited. */
const SENDING = ["send", "publish", "upload", "post", "enqueue", "produce"];

/** Whether the arguments, and not the name, say what a call of this name does. */
export function isGeneric({ args }: NamedCall, name: string): boolean {
  const namesMethod = args.some((arg) => arg.kind === "object" && arg.properties.has("method"));
  return !isCommand(args[0]) && (DISPATCHERS.test(name) || namesMethod || name === "post");
}

/** What the arguments alone suggest, for a generic call. */
export function suspicionOfArguments(call: NamedCall): Suspicion | undefined {
  const told = toldByArguments(call, "");
  return told === "nothing" ? undefined : told;
}

/** `names` is the call's path. Undefined when nothing suggests a write. */
export function suspicionOf(call: NamedCall, names: readonly string[]): Suspicion | undefined {
  if (ts.isNewExpression(call.site)) return undefined;
  const name = names.at(-1) ?? "";
  const usage = usageOf(call.site);
  // `new TokenFreezeTransaction().execute(client)` is named by what was built.
  const built = SUBMITS.test(name)
    ? names.slice(0, -1).find((each) => /^[A-Z]\w*[a-z]Transaction$/.test(each))
    : undefined;
  if (built && verbOf(built).kind !== "read")
    return { name: built, isDestructive: wordsIn(built).some((word) => verbOf(word).isDestructive) };
  if (DISPATCHERS.test(name) || meaningOfMethod(name)?.mayRead) {
    const told = toldByArguments(call, name);
    if (told !== "nothing")
      return usage.result === "kept" && !usage.isChained && told && !isCommand(call.args[0]) ? undefined : told;
  }
  const verb = verbOf(name);
  return isRequest(verb, names.slice(0, -1), usage, call.args)
    ? { name, isDestructive: verb.isDestructive }
    : undefined;
}

function isRequest(
  verb: Verb,
  owners: readonly string[],
  { result, isChained }: Usage,
  args: readonly Value[],
): boolean {
  const { kind, word, object } = verb;
  if (kind === "read" || kind === "none" || concernsLocalThing(verb)) return false;
  const owner = owners.at(-1);
  if (owners.slice(-2).some(namesLocalThing) && !verb.isDestructive) return false;
  if (owners.some((each) => /(?:Builder|Hash|Hasher|Cache|Parser)$/.test(each))) return false;
  if (
    object.length === 0 &&
    args.length === 0 &&
    LIFECYCLE.includes(word) &&
    (owner === undefined || makesClient(owner))
  )
    return false;
  if (isChained && object.length === 0 && !BUILDER_VERBS.includes(word)) return false;
  // `Client.create(…)` makes one.
  if (
    word === "create" &&
    object.length === 0 &&
    (owner === undefined || (/(?:Client|Api|API|SDK|Sdk|Document)$/.test(owner) && owners.length === 1))
  )
    return false;
  switch (result) {
    case "awaited":
      return kind === "write" || !isChained || object.length > 0 || word === "remove";
    case "returned":
      return kind === "write" || (owner !== undefined && !isChained);
    case "dropped":
      return (
        owner !== undefined &&
        (SENDING.includes(word) || (kind === "write" && (object.length > 0 || owners.length > 1) && word !== "create"))
      );
    case "kept":
      return false;
  }
}

/** A suspicion, undefined when the arguments say that it reads, or `nothing`. */
function toldByArguments(call: NamedCall, method: string): Suspicion | undefined | "nothing" {
  const [first, second] = call.args;
  if (isCommand(first)) {
    const names = optionsOf(first).map((option) =>
      option.kind === "external" ? (namesIn(option.parent?.path ?? "").at(-1) ?? "") : "",
    );
    const writing = names.find((name) => ["write", "weak"].includes(verbOf(name).kind));
    return writing === undefined ? undefined : { name: writing, isDestructive: verbOf(writing).isDestructive };
  }
  const texts = textsUnder(call, first, ["query", "sql", "mutation", "document", "action", "operation", "url", "path"]);
  for (const text of texts) {
    const deeds = isSql(text) ? operationsInSql(text).map(({ does }) => does) : [operationOf(text) ?? []].flat();
    if (deeds.some((deed) => ["mutation", "write", "may-write", "destructive"].includes(deed)))
      return { name: text.trim().split(/\W/)[0] ?? "", isDestructive: deeds.some((deed) => deed === "destructive") };
    if (deeds.length > 0) return undefined;
  }
  const inOptions = call.args.flatMap((arg) => (arg.kind === "object" ? textsUnder(call, arg, ["method"]) : []));
  const verbs = [method, ...inOptions, ...texts.map((text) => text.split(" ")[0] ?? "")].filter(meaningOfMethod);
  const urls = [...texts, ...textsUnder(call, second, [])];
  for (const each of verbs) {
    const { intent, mayRead } = meaningOfMethod(each) ?? {};
    if (intent !== "read" && !(mayRead && urls.some((url) => suggestedByRequest({ url }) === "reads")))
      return { name: each, isDestructive: intent === "destructive" };
  }
  if (verbs.length > 0) return undefined;
  const operation = [stringOf(first), ...inOptions].find((text) => text !== undefined && /^[\w./:-]+$/.test(text));
  const verb = verbOf(operation?.split(/[./:]/).at(-1) ?? "");
  if (operation === undefined || wordsIn(operation).length === 0 || verb.kind === "none") return "nothing";
  return verb.kind === "read" ? undefined : { name: operation, isDestructive: verb.isDestructive };
}

function isCommand(value: Value | undefined): value is Value {
  return (
    value !== undefined &&
    optionsOf(value).some(
      (option) =>
        option.kind === "external" &&
        /(?:Command|Request|Operation|Action)\(\)$/.test(option.path) &&
        !option.path.endsWith(".Request()"),
    )
  );
}
