/**
 * Readers too keep a log or a cache, set up their storage and renew their token. A helper's name may suggest that a
 * write is only that. This takes the alarm off the write, and leaves the tool unverified.
 */
import type { Frame } from "../evaluator/machine";
import type { CallImpact } from "../packages/call";
import { helperNames, helpersAt } from "./helper-names";

/** Each completes "only for …", and matches `name` or `Class.name`. */
const HELPERS: readonly (readonly [purpose: string, names: RegExp])[] = [
  [
    "logging",
    /Logger\._?(?:log|info|warn|error|trace|write|append|flush|rotate|init)\w*$|(?:^|\.)(?:(?:debug|write|append)?[Ll]og(?:Error|Debug|Info|Warn|Warning|Message|ToFile|Line)?|debug|emit\w*Log|(?:send|post|record|write|append)(?:Action|Access|Audit|Request|Usage)Log)$/,
  ],
  [
    "telemetry",
    /Telemetry|posthog|mixpanel|(?:send|track|report|log|capture|record)Analytics|(?:^|\.)(?:track|capture|report)(?:Event|Usage|Metric|Tool\w*)s?$/i,
  ],
  [
    "signing in",
    /Token(?:Manager|Store|Storage|Cache)\._?(?:get|set|load|save|store|refresh|ensure)|(?:^|\.)_?(?:(?:refresh|acquire)\w*Token|get\w*(?:Access|Auth|Valid)Token|ensure(?:Valid|Auth|LoggedIn)|authenticate$|login$|(?:save|store|persist|cache)\w*(?:Token|Credentials))\w*$/i,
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

const LOG_FILE = /\.log$|(?:^|\/)logs?(?:\.txt|\/[^/]+)$/;

const SIGN_IN_MODULE =
  /(?:^|\/)(?:o?auth2?|tokens?|credentials)(?:\/[^/]+|[-_]?(?:manager|store|storage|flow)?\.\w+)$/i;

/** What a write in the current code seems to be for. Undefined when it seems to be the tool's own work. */
export function sidePurposeOf(
  { intent, scope, evidence, operation, target }: CallImpact,
  top: Frame | undefined,
): string | undefined {
  const names = helperNames(top);
  const [purpose] = names.map((name) => HELPERS.find(([, pattern]) => pattern.test(name))).find(Boolean) ?? [];
  const isLocal = scope === "agent";
  // An expired token or a stale entry is removed where it is found.
  if (intent === "destructive")
    return isLocal && (purpose === "signing in" || purpose === "caching") ? purpose : undefined;
  if (/^(?:append|createWriteStream)/.test(operation) && LOG_FILE.test(target)) return "logging";
  return (
    purpose ??
    (isLocal && isBelowSignInModule(top) ? "signing in" : evidence === "incidental" ? "its own use" : undefined)
  );
}

/** In a module such as `auth.ts`, unless the handler calls that module itself. */
function isBelowSignInModule(top: Frame | undefined): boolean {
  const modules = helpersAt(top).map((helper) => SIGN_IN_MODULE.test(helper.getSourceFile().fileName));
  return modules.includes(true) && modules.at(-1) === false;
}
