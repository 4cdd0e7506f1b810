/**
 * A call's path is the names that lead to it from the package, without the brackets of calls on the way:
 *
 *     import Stripe from "stripe";    new Stripe(key).refunds.create()      default.refunds.create
 *     import { Pool } from "pg";      (await new Pool().connect()).query()  Pool.connect.query
 *     import pg from "pg";            new pg.Pool().query()                 Pool.query
 *     import knex from "knex";        knex(config)("users").del()           default.<call>.del
 *                                     db.transaction((tx) => tx.insert())   ….transaction.<item>.insert
 *
 * `default` is the package itself when it is called. `<call>` is a call of what a call gave back, `<item>` is a
 * callback's parameter or an item of a result, and `?` is a key that is not known.
 *
 * A pattern matches the end of a path, or with a leading `^` the whole of it. `*` stands for any text within a name,
 * `**` for any number of names, and `{a,b}` for either.
 */

/** `steps` is the path of an external value: `.key` for a member, `()` for a call, `{}` for an item. */
export function namesIn(steps: string): string[] {
  const parts = steps.match(/\.[^.({]*|\(\)|\{\}/g) ?? [];
  // The call that is being judged is not among the steps yet.
  return [...parts, "()"].flatMap((part, index) => {
    const before = parts[index - 1];
    if (part === "()") return before === undefined ? "default" : before === "()" ? "<call>" : [];
    return part === "{}" ? "<item>" : part.slice(1);
  });
}

export type PathTest = (names: readonly string[]) => boolean;

export function pathTest(patterns: readonly string[], flags = ""): PathTest {
  const expression = new RegExp(`(?:${patterns.map(sourceOf).join("|")})$`, flags);
  return (names) => expression.test(`.${names.join(".")}`);
}

function sourceOf(pattern: string): string {
  const names = pattern.replace(/^\^/, "").split(".");
  const source = names.map((name) => (name === "**" ? "(?:\\.[^.]*)*" : `\\.${wildcardSource(name, "[^.]*")}`));
  return (pattern.startsWith("^") ? "^" : "") + source.join("");
}

/** The source of a regular expression for text with `*` and `{a,b}` in it. */
export function wildcardSource(text: string, anything: string): string {
  return text
    .replace(/\*+|[^\w,]/g, (sign) => (sign.startsWith("*") ? anything : `\\${sign}`))
    .replace(/\\\{(.*?)\\\}/g, (_, choices: string) => `(?:${choices.replaceAll(",", "|")})`);
}
