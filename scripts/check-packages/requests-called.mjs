/** SDKs whose methods are each called, with placeholder credentials, to see what they send. */
import { byHttpMethod, ID, KEY, load, methodsOf } from "./requests-methods.mjs";

/** Options that answer for any id, since a call that lacks one fails before it sends anything. */
const OPTIONS = new Proxy({}, { get: (_, key) => (/(_id|Id|^id)$/.test(String(key)) ? ID : undefined) });
const ARGUMENTS = [[], [ID], [OPTIONS], [ID, OPTIONS], [ID, ID], [ID, ID, OPTIONS], [ID, ID, ID], [[ID]]];

async function* sentOverHttp(mock, methods, argumentLists = ARGUMENTS) {
  for (const [path, call] of methods) yield byHttpMethod(path, await mock.sentBy(call, argumentLists));
}

const isInstance = (member) => !Array.isArray(member) && Object.getPrototypeOf(member) !== Object.prototype;
const below = (methods) => [...methods].filter(([path]) => path.split(".").length > 2);

const stripe = {
  name: "stripe",
  onlyReads: /\.invoices\.createPreview$/,
  async *methods(folder, mock) {
    const { default: Stripe } = await load(folder, "stripe");
    const { host, port } = mock;
    const client = new Stripe(KEY, { host, port, protocol: "http", maxNetworkRetries: 0, telemetry: false });
    // Files and OAuth have hosts of their own, which this sends to the mock as well.
    const transport = client.getApiField("httpClient");
    const send = transport.makeRequest.bind(transport);
    transport.makeRequest = (_, ...rest) => send(host, ...rest);
    const methods = methodsOf(client, "default", (member, name) => isInstance(member) && name !== "stripe");
    yield* sentOverHttp(mock, below(methods), [[ID, ID, ID], [ID, ID], [ID], [{}]]);
  },
};

const notion = {
  name: "@notionhq/client",
  onlyReads: /\.(search|query|oauth\.token|oauth\.introspect)$/,
  async *methods(folder, mock) {
    const { Client } = await load(folder, "@notionhq/client");
    const client = new Client({ auth: KEY, baseUrl: mock.url, logger() {} });
    yield* sentOverHttp(
      mock,
      methodsOf(client, "Client", () => true),
      [[OPTIONS]],
    );
  },
};

/** These SDKs come from one generator, and so have one shape. */
const stainlessSdk = (name, onlyReads) => ({
  name,
  onlyReads,
  async *methods(folder, mock) {
    const module = await load(folder, name);
    const Client = module.OpenAI ?? module.Anthropic ?? module.Cloudflare;
    const client = new Client({ apiKey: KEY, apiToken: KEY, adminAPIKey: KEY, baseURL: mock.url, maxRetries: 0 });
    const methods = below(methodsOf(client, "default", (member) => "_client" in member));
    // These run in the background, so their requests would be taken for the next method's.
    yield* sentOverHttp(
      mock,
      methods.filter(([path]) => !/(stream|runTools|Runner|worker|poller)$/i.test(path)),
    );
  },
});

const resend = {
  name: "resend",
  async *methods(folder, mock) {
    const { Resend } = await load(folder, "resend");
    const client = new Resend(KEY, { baseUrl: mock.url });
    client.logError = () => {};
    const methods = methodsOf(client, "Resend", (member, name) => name !== "resend" && "resend" in member);
    // This one fetches the mail before it sends it on, and the mock's refusal ends it there.
    yield* sentOverHttp(
      mock,
      below(methods).filter(([path]) => !path.endsWith(".receiving.forward")),
    );
  },
};

const supabase = {
  name: "@supabase/supabase-js",
  onlyReads: /\.(from\.(list|listV2|createSignedUrls?)|signInWithPassword|refreshSession)$/,
  async *methods(folder, mock) {
    const { createClient } = await load(folder, "@supabase/supabase-js");
    const auth = { persistSession: false, autoRefreshToken: false };
    const client = createClient(mock.url, KEY, { auth, realtime: { transport: class {} } });
    const parts = {
      from: () => client.from("table"),
      "from.select": () => client.from("table").select(),
      storage: () => client.storage,
      "storage.from": () => client.storage.from("bucket"),
      auth: () => client.auth,
      "auth.admin": () => client.auth.admin,
      functions: () => client.functions,
    };
    const methods = Object.entries(parts).flatMap(([prefix, part]) =>
      [...methodsOf(part(), `createClient.${prefix}`)]
        .filter(([path]) => !/\.(fetch|lock|logger|startAutoRefresh)$/.test(path))
        .map(([path, , method]) => [path, (...args) => method.apply(part(), args)]),
    );
    yield* sentOverHttp(mock, methods, [...ARGUMENTS, [{ email: "a@example.com", password: KEY }]]);
  },
};

const firestore = {
  name: "@google-cloud/firestore",
  async *methods(folder, mock) {
    const { Firestore } = await load(folder, "@google-cloud/firestore");
    const credentials = { client_email: "a@example.com", private_key: KEY };
    const db = new Firestore({ projectId: KEY, host: `${mock.host}:${mock.grpcPort}`, ssl: false, credentials });
    const doc = db.doc("a/b");
    const parts = { collection: doc.parent, "collection.doc": doc, "collection.where": doc.parent.where("a", "==", 1) };
    const methods = Object.entries(parts).flatMap(([prefix, part]) => [...methodsOf(part, `Firestore.${prefix}`)]);
    // A stream or a listener outlives its call.
    for (const [path, call] of methods.filter(([path]) => !/(stream|onSnapshot)$/i.test(path))) {
      const sent = await mock.sentBy(call, [[], [{ a: 1 }]]);
      const writes = sent.length > 0 ? sent.some((name) => /Commit|Write/.test(name)) : undefined;
      yield { path, writes, evidence: `it sends ${sent.join(", ")}` };
    }
    await db.terminate();
  },
};

export const CALLED_SDKS = [
  stripe,
  notion,
  stainlessSdk(
    "openai",
    /\.((completions|responses|embeddings|moderations|speech|transcriptions|translations)\.(create|parse)|images\.\w+|vectorStores\.search|inputTokens\.count)$/,
  ),
  stainlessSdk("@anthropic-ai/sdk", /\.(messages|completions)\.(create|parse|countTokens)$/),
  stainlessSdk("cloudflare", /\.cloudforceOne\.requests\.(list|message\.get)$/),
  resend,
  supabase,
  firestore,
];
