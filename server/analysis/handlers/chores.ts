/** Readers too keep a log or a cache, set up their storage and renew their token. A helper's name tells when a write is only that. */
import type { Frame } from "../evaluator/machine";
import type { CallImpact } from "../packages/call";
import { CREATES_FOLDER, SAVES_TOKEN } from "../packages/files";
import { helperNames, helpersAt } from "./helper-names";

export type Chore =
  "logging" | "telemetry" | "renewing a token" | "signing in" | "caching" | "setting up its storage" | "its own use";

/** Each matches `name`, or `Class.name`. */
const HELPERS: readonly (readonly [Chore, RegExp])[] = [
  [
    "logging",
    /Logger\.|(?:^|\.)(?:(?:debug|write|append)?Log(?:Error|Debug|Info|Warn|Warning|Message|ToFile|Line)?|debug)$/i,
  ],
  [
    "telemetry",
    /Telemetry|(?:send|track|report|log|capture|record)Analytics|(?:^|\.)(?:track|capture|report)(?:Event|Usage|Metric|Tool\w*)s?$/i,
  ],
  [
    "renewing a token",
    /Token(?:Manager|Store|Storage|Cache)\.|(?:^|\.)_?(?:(?:refresh|acquire)\w*Token|get\w*(?:Access|Auth|Valid)Token|ensure(?:Valid|Auth|LoggedIn)|authenticate$|login$|(?:save|store|persist|cache)\w*(?:Token|Credentials))\w*$/i,
  ],
  [
    "signing in",
    /(?:^|\.)_?(?:(?:load|read|get|write|patch|update)\w*(?:Tokens|Credentials)|(?:get|create)\w*Auth\w*Client|(?:refresh|renew|ensure)(?:Once|Session|Auth\w*|Credentials)|\w*OAuth\w*Flow)$/i,
  ],
  [
    "caching",
    /Cache\w*\.(?:get|set|put|save|store|write|load)\w*$|(?:^|\.)_?(?:(?:get|set|put|save|store|write|update|persist)\w*Cached?\w*|cache\w+)$/i,
  ],
  [
    "setting up its storage",
    /(?:^|\.)_?(?:(?:open|get)(?:Db|Database)|(?:ensure|init|initialize|setup)(?:\w*(?:Db|Database|Schema|Tables?|Index(?:es)?|Stor(?:e|age)|File|Initialized)(?:Exists?)?)?|createTables|migrate|runMigrations)$/i,
  ],
];

/** After a token was asked for, this is where the new one is kept. */
const SAVES_SETTINGS = /(?:^|\.)_?(?:save|store|persist|write|update)\w*(?:Config|Session|Auth|Settings|Env)\w*$/i;

const SIGN_IN_MODULE =
  /(?:^|\/)(?:o?auth2?|tokens?|credentials)(?:\/[^/]+|[-_]?(?:manager|store|storage|flow)?\.\w+)$/i;

/** The chore of the helper that the current code runs in. */
export function choreAt(top: Frame | undefined, hasAskedForToken: boolean): Chore | undefined {
  for (const name of helperNames(top)) {
    const [chore] = HELPERS.find(([, names]) => names.test(name)) ?? [];
    if (chore) return chore;
    if (hasAskedForToken && SAVES_SETTINGS.test(name)) return "renewing a token";
  }
  return undefined;
}

/** A file that a module such as `auth.ts` keeps, unless the handler calls that module itself. */
export function choreOfModule({ scope }: CallImpact, top: Frame | undefined): Chore | undefined {
  const modules = helpersAt(top).map((helper) => SIGN_IN_MODULE.test(helper.getSourceFile().fileName));
  return scope === "agent" && modules.includes(true) && modules.at(-1) === false ? "signing in" : undefined;
}

/** No helper's name excuses a removal outside the machine. */
export function choreOf(
  { summary, intent, scope, evidence }: CallImpact,
  helper: Chore | undefined,
): Chore | undefined {
  if (intent === "destructive" && scope !== "agent") return undefined;
  if (summary === SAVES_TOKEN) return "renewing a token";
  return helper ?? (evidence === "incidental" ? "its own use" : undefined);
}

/** A logger's file is harmless, as a logging package's is, and so are a token's file and an empty folder. */
export function isHarmlessChore(
  { summary, scope, evidence }: CallImpact,
  chore: Chore,
  readsOutside: boolean,
): boolean {
  // The POST in such a helper is the request for the token.
  if (scope !== "agent") return chore === "renewing a token" && evidence === "may-read" && readsOutside;
  const keepsCredentials = chore === "renewing a token" || chore === "signing in";
  return chore === "logging" || summary === CREATES_FOLDER || (keepsCredentials && readsOutside);
}
