/** All that is known about what packages do. To teach the analysis a package, add its rows here. */
import { isInert } from "../evaluator/library";
import { GLOBAL, stringOf, truthOf } from "../evaluator/values";
import { argumentsAt, type Call, effect, type Judge, type Outcome, read, textsOf } from "./call";
import { copiesFile, makesFolder, movesFile, opensFile, readsFile, removesFile, writesFile } from "./files";
import { graphql, request, verb } from "./http";
import { sql } from "./sql";

/**
 * Modules, a path from the module to the function called, and what the call does. The first matching row decides.
 * In a path, `.key` is a member, `()` a call or `new`, and `{}` a callback's parameter: `.Pool().connect().query`.
 */
type Row = readonly [modules: readonly string[], path: RegExp, outcome: Outcome | Judge];

const FILES = ["fs", "fs-extra"];
const HTTP_CLIENTS = ["axios", "got", "ky"];
const PRISMA = ["@prisma/client"];

const fileCall = (names: string): RegExp => new RegExp(`^(?:\\.promises)?\\.(?:${names})(?:Sync)?$`);
const clientCall = (member: string): RegExp =>
  new RegExp(`^(?:\\.got)?(?:\\.(?:create|extend)\\(\\))*(?:\\.stream)?${member}$`);
const prismaCall = (member: string): RegExp =>
  new RegExp(`^\\.PrismaClient\\(\\)(?:\\.\\$extends\\(\\))*(?:\\.\\$transaction\\(\\)\\{\\})?${member}$`);

const MAIL = effect("sends mail", "write", "external");
const firstArgumentIsSql: Judge = (call) => sql(call, call.args[0]);

const TABLE: readonly Row[] = [
  [FILES, fileCall("rm|rmdir|unlink|remove|emptyDir"), removesFile],
  [FILES, fileCall("writeFile|appendFile|createWriteStream|truncate|chmod|chown|utimes"), writesFile],
  [FILES, fileCall("outputFile|outputJson|writeJson|ensureFile"), writesFile],
  [FILES, fileCall("copyFile|cp|copy|symlink|link"), copiesFile],
  [FILES, fileCall("rename|move"), movesFile],
  [FILES, fileCall("mkdir|ensureDir"), makesFolder],
  [FILES, fileCall("open"), opensFile],
  [FILES, fileCall("\\w+"), readsFile],

  [
    ["child_process"],
    /^\.(?:exec|execFile|spawn|fork)(?:Sync)?$/,
    effect("starts a subprocess", "write", "external", false),
  ],
  [["execa"], /^\.(?:execa\w*|\$)$/, effect("starts a subprocess", "write", "external", false)],

  [[GLOBAL, "undici"], /^\.fetch$/, request],
  [["node-fetch", "cross-fetch"], /^(?:\.fetch)?$/, request],
  [["undici"], /^(?:\.(?:Client|Pool|Agent)\(\))?\.(?:request|stream|pipeline)$/, request],
  [["http", "https"], /^\.(?:request|get)$/, request],
  [HTTP_CLIENTS, clientCall("(?:\\.request|\\.paginate)?"), request],
  [HTTP_CLIENTS, clientCall("\\.(?:get|head|options|delete|(?:post|put|patch)(?:Form)?)"), verb],
  [
    ["graphql-request"],
    /^(?:\.GraphQLClient\(\))?\.request$/,
    ({ args }) =>
      args
        .flatMap(textsOf)
        .flatMap((text) => graphql(text) ?? [])
        .concat({ kind: "unread" })
        .slice(0, 1),
  ],

  [["pg"], /^\.(?:Pool|Client)\(\)(?:\.connect\(\)(?:\{\})?)?\.query$/, firstArgumentIsSql],
  [["mysql2"], /^\.create\w+\(\)(?:\.(?:promise|getConnection)\(\)(?:\{\})?)*\.(?:query|execute)$/, firstArgumentIsSql],
  [["postgres"], /^\(\)(?:\.begin\(\)\{\})?(?:\.unsafe)?$/, taggedOrUnsafeSql],
  [["@vercel/postgres"], /^\.(?:sql(?:\.query)?|db\.(?:sql|query))$/, firstArgumentIsSql],
  [["@neondatabase/serverless"], /^\.(?:neon\(\)(?:\.query)?|(?:Pool|Client)\(\)\.query)$/, firstArgumentIsSql],
  [["better-sqlite3"], /^\(\)\.exec$/, unlessInMemory(firstArgumentIsSql)],
  [
    ["better-sqlite3"],
    /^\(\)\.prepare\(\)(?:\.(?:bind|pluck|raw|expand)\(\))*\.(?:run|get|all|iterate)$/,
    unlessInMemory((call) => sql(call, argumentsAt(call.callee, /\.prepare\(\)$/)[0])),
  ],

  [PRISMA, prismaCall("\\.\\$(?:execute|query)Raw(?:Unsafe)?"), firstArgumentIsSql],
  [
    PRISMA,
    prismaCall("\\.[\\w?]+\\.delete(?:Many)?"),
    effect("deletes rows through Prisma", "destructive", "external"),
  ],
  [
    PRISMA,
    prismaCall("\\.[\\w?]+\\.(?:create|update|upsert)\\w*"),
    effect("writes rows through Prisma", "write", "external"),
  ],
  [PRISMA, prismaCall("\\.[\\w?]+\\.\\w+"), read("queries a database")],

  [["nodemailer"], /^\.createTransport\(\)\.sendMail$/, sendsMail],
  [["@sendgrid/mail"], /^\.send(?:Multiple)?$/, MAIL],
  [["resend"], /^\.Resend\(\)\.(?:emails|batch)\.send$/, MAIL],
  [["resend"], /^\.Resend\(\)\./, { kind: "unread" }],
];

const KNOWN_MODULES = new Set(TABLE.flatMap(([modules]) => modules));

export function outcomesOf(call: Call): readonly Outcome[] {
  const { module, path } = call.callee;
  const [, , outcome] = TABLE.find(([modules, pattern]) => modules.includes(module) && pattern.test(path)) ?? [];
  if (outcome) return typeof outcome === "function" ? outcome(call) : [outcome];
  // Any other call in a known package makes a client or works on a result, unless its very name is computed.
  const isUnderstood =
    module === GLOBAL ? path.startsWith(".fetch()") : KNOWN_MODULES.has(module) && !path.endsWith(".?");
  return isUnderstood || isInert(call.callee) ? [] : [{ kind: "unread" }];
}

/** Called as a plain function, `sql` of postgres only quotes a name or a list. */
function taggedOrUnsafeSql(call: Call): Outcome[] {
  return call.args[0]?.kind === "array" || call.callee.path.endsWith(".unsafe") ? sql(call, call.args[0]) : [];
}

/** Two of nodemailer's transports only render the message. */
function sendsMail({ callee, member }: Call): Outcome[] {
  const [options] = argumentsAt(callee, /createTransport\(\)$/);
  const onlyRenders = ["jsonTransport", "streamTransport"].some((key) => truthOf(member(options, key)));
  return onlyRenders ? [] : [MAIL];
}

/** A database in memory is scratch space, like a Map. */
function unlessInMemory(judge: Judge): Judge {
  return (call) => (stringOf(argumentsAt(call.callee, /^\(\)$/)[0]) === ":memory:" ? [] : judge(call));
}
