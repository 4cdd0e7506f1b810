/** What the words of a name say about the call. */

export interface Verb {
  /** `weak` verbs are as common for changing something in memory: `add`, `set`, `remove`. */
  readonly kind: "read" | "write" | "weak" | "none";
  readonly word: string;
  readonly isDestructive: boolean;
  /** The words that follow the verb, or else precede it. */
  readonly object: readonly string[];
}

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const DESTRUCTIVE = words("delete del destroy purge erase wipe remove drop truncate terminate expunge");

const WRITING =
  words(`create update insert upsert put patch post send upload publish unpublish submit delete del destroy
  purge erase wipe expunge archive unarchive trash cancel refund approve invite deploy redeploy revoke reopen tweet retweet ban
  unban kick mint provision enqueue produce unassign unfollow void broadcast multicast repost`);

const WEAK =
  words(`add set save write edit modify replace move rename copy duplicate clone restore close complete uncomplete reject
  assign merge charge capture pay transfer trigger start stop restart reboot enable disable activate deactivate mark reply comment
  follow like unlike subscribe unsubscribe register unregister grant lock unlock import schedule reschedule book append push commit
  apply attach detach reset clear toggle increment decrement mutate swap buy sell place store index notify forward share
  pin unpin react transition install uninstall scale suspend resume pause rotate change confirm finalize accept decline
  remove drop truncate terminate kill rollback promote release launch dispatch escalate acknowledge snooze mute block unblock
  join leave withdraw deposit stake vote star tag label link unlink issue make turn play persist flush prune evict expire
  abort retry rerun reorder renew redeem upgrade downgrade
  record skip seek rate favorite bookmark upvote downvote flag dismiss resend fund settle reverse reschedule adjust tap click`);

const READING =
  words(`get list search find fetch read retrieve query describe show lookup count check view select scan load browse
  inspect has is exists head filter validate preview estimate calculate resolve suggest autocomplete aggregate download parse format
  compare verify match`);

/** These stand before the verb: `bulkCreate`. */
const PREFIXES = words("bulk batch try do async safe soft hard force auto raw");

/** Generated clients put these last: `issuesCreate`, `usersIdDelete`. */
const TRAILING = words("create update delete destroy remove insert upsert put patch post add send cancel");
const TRAILING_READ = words("get list retrieve search count info");

/** Things that are made or set up inside the process. */
const LOCAL_THINGS =
  words(`client server sdk api hash hmac cipher decipher cipheriv signer logger log transport transporter instance
  builder parser serializer formatter stream reader writer context pool connection agent provider interface canvas element node
  factory middleware handler listener listeners interceptor plugin adapter options option params param header headers
  timeout interval level locale encoding viewport url uri query schema validator error worker cache proxy auth credentials
  completion completions embedding embeddings chat prompt slug uuid hook selector string text whitespace format`);

/** Setting one of these only configures the client. */
const SETTINGS = words(
  "token key secret config configuration base host region version default defaults user cookie cookies id",
);

export function wordsIn(name: string): string[] {
  return (
    name
      .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

export function verbOf(name: string): Verb {
  const all = wordsIn(name).filter((word, index) => index > 0 || !PREFIXES.has(word));
  const [first = "", ...rest] = all;
  const last = rest.at(-1) ?? "";
  const verb = (kind: Verb["kind"], word: string, object: readonly string[]): Verb => ({
    kind,
    word,
    isDestructive: DESTRUCTIVE.has(word),
    object,
  });
  // `findOrCreate`, `findByIdAndDelete`
  const joined = rest.findIndex(
    (word, index) => ["or", "and"].includes(all[index] ?? "") && (WRITING.has(word) || TRAILING.has(word)),
  );
  if (READING.has(first))
    return joined < 0 ? verb("read", first, rest) : verb("write", rest[joined] ?? "", rest.slice(joined + 1));
  // Many verbs are nouns too: `transferList`, `commentGet`.
  if (TRAILING_READ.has(last) && !TRAILING.has(first) && !["rename", "move", "archive"].includes(first))
    return verb("read", last, all.slice(0, -1));
  if (WRITING.has(first)) return verb("write", first, rest);
  if (TRAILING.has(last) && !WEAK.has(first) && (last !== "post" || all.length > 2))
    return verb("write", last, all.slice(0, -1));
  return verb(WEAK.has(first) ? "weak" : "none", first, rest);
}

/** `createClient`, `setHeader`, `addListener`: it makes or sets up something in the process. */
export function concernsLocalThing({ word, object }: Verb): boolean {
  const thing = object.at(-1) ?? "";
  if (word === "set" && SETTINGS.has(thing)) return true;
  return (
    [
      "create",
      "make",
      "set",
      "add",
      "remove",
      "register",
      "clear",
      "reset",
      "start",
      "close",
      "attach",
      "apply",
    ].includes(word) && LOCAL_THINGS.has(thing)
  );
}

/** Whether the name is that of something whose methods only compute, such as a builder, a hash or a model's completions. */
export function namesLocalThing(name: string): boolean {
  return /^(?:hash|hasher|hmac|cipher|builder|parser|formatter|canvas|cache|logger|completions?|embeddings?|search|query|params|headers|responses|moderations)$/.test(
    wordsIn(name).at(-1) ?? "",
  );
}

/** Whether a call of this name gives a client: a class, the package itself, or `createClient` and the like. */
export function makesClient(name: string): boolean {
  return (
    /^(?:[A-Z]|default$|(?:create|connect|init|initialize|setup|configure|client)$)/.test(name) ||
    /^(?:create|make|get|new|init|build)\w*(?:Client|Api|API|Sdk|SDK|Instance|Connection|Pool)$/.test(name)
  );
}
