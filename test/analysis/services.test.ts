import { describe, expect, test } from "vitest";
import { analyse } from "./corpus";

const WRITES = "write external";
const DELETES = "destructive external";

/** For each SDK, the code that makes its client, and handler bodies by the label that they must get. */
const SDKS = {
  Stripe: {
    setup: `import Stripe from "stripe"; const stripe = new Stripe("key");`,
    reads: [
      `return (await stripe.refunds.list({ limit: 3 })).data.map((refund) => refund.id);`,
      `for await (const session of stripe.checkout.sessions.list()) return session.id;`,
      `return stripe.customers.search({ query: input.text }).autoPagingToArray({ limit: 9 });`,
      `return stripe.invoices.createPreview({ customer: input.id });`,
    ],
    [WRITES]: [`await stripe.refunds.create({ charge: input.id });`],
    [DELETES]: [`await stripe.customers.list().autoPagingEach((each) => stripe.customers.del(each.id));`],
  },
  Octokit: {
    setup: `import { Octokit } from "@octokit/rest"; const github = new Octokit({ auth: "key" });`,
    reads: [
      `return github.paginate(github.rest.issues.listForRepo, input);`,
      `for await (const page of github.paginate.iterator("GET /user/repos")) return page.data;`,
      `return (await github.repos.get(input)).data.name.startsWith("a");`,
      `return github.graphql("query { viewer { login } }");`,
      `return new (Octokit.plugin(() => ({})))().search.code({ q: input.text });`,
    ],
    [WRITES]: [`await github.pulls.merge(input);`, `await github.graphql("mutation { addStar { id } }");`],
    [DELETES]: [`await github.request("DELETE /repos/{owner}/{repo}", input);`],
  },
  Slack: {
    setup: `import { WebClient } from "@slack/web-api"; const slack = new WebClient("key");`,
    reads: [
      `return slack.conversations.history({ channel: input.id });`,
      `for await (const page of slack.paginate("users.list")) return page;`,
    ],
    [WRITES]: [`await slack.conversations.open(input);`, `await slack.apiCall("chat.postMessage", input);`],
  },
  "AWS v3": {
    setup: `import * as aws from "@aws-sdk/client-s3"; const s3 = new aws.S3Client({});
      import { getSignedUrl } from "@aws-sdk/s3-request-presigner"; import { Upload } from "@aws-sdk/lib-storage";`,
    reads: [
      `return (await s3.send(new aws.GetObjectCommand(input))).Body.transformToString();`,
      `for await (const page of aws.paginateListObjectsV2({ client: s3 }, input)) return page.Contents;`,
      `return getSignedUrl(s3, new aws.GetObjectCommand(input));`,
    ],
    [WRITES]: [`await new aws.S3({}).putObject(input);`, `await new Upload({ client: s3, params: input }).done();`],
    [DELETES]: [`await s3.send(new aws.DeleteObjectCommand(input));`],
  },
  DynamoDB: {
    setup: `import { DynamoDBClient } from "@aws-sdk/client-dynamodb"; import AWS from "aws-sdk";
      import { DynamoDBDocumentClient, QueryCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
      const table = DynamoDBDocumentClient.from(new DynamoDBClient({}));`,
    reads: [
      `return table.send(new QueryCommand(input));`,
      `return new AWS.DynamoDB.DocumentClient().scan(input).promise();`,
    ],
    [WRITES]: [`await table.send(new PutCommand(input));`],
    [DELETES]: [`await new AWS.DynamoDB.DocumentClient().delete(input).promise();`],
  },
  Google: {
    setup: `import { google } from "googleapis"; const auth = new google.auth.OAuth2("id", "key");
      const gmail = google.gmail({ version: "v1", auth });`,
    reads: [
      `auth.setCredentials({ refresh_token: "key" }); return gmail.users.messages.list({ userId: "me" });`,
      `return google.calendar({ version: "v3", auth }).freebusy.query({ requestBody: input });`,
    ],
    [WRITES]: [`await gmail.users.messages.modify(input);`],
    [DELETES]: [`await google.sheets("v4").spreadsheets.values.clear(input);`],
  },
  Supabase: {
    setup: `import { createClient } from "@supabase/supabase-js"; const db = createClient("https://example.com", "key");`,
    reads: [
      `let rows = db.from("a").select("*").eq("id", 1); if (input.id) rows = rows.order("b"); return rows.single();`,
    ],
    [WRITES]: [`return db.from("a").upsert(input).select().single();`],
    [DELETES]: [`await db.storage.from("a").remove([input.id]);`],
    unproven: [`return db.rpc("tidy");`],
  },
  Firebase: {
    setup: `import { getFirestore, FieldValue } from "firebase-admin/firestore"; const db = getFirestore();
      const users = db.collection("users");`,
    reads: [
      `return (await users.where("a", "==", 1).limit(5).get()).docs.map((doc) => doc.data());`,
      `return db.runTransaction(async (tx) => (await tx.get(users.doc(input.id))).data());`,
    ],
    [WRITES]: [
      `await users.doc(input.id).update({ name: FieldValue.delete() });`,
      `await db.runTransaction(async (tx) => tx.set(users.doc(input.id), input));`,
    ],
    [DELETES]: [`(await users.get()).forEach((doc) => doc.ref.delete());`],
  },
  Notion: {
    setup: `import { Client, collectPaginatedAPI } from "@notionhq/client"; const notion = new Client({ auth: "key" });`,
    reads: [
      `return notion.dataSources.query(input);`,
      `return collectPaginatedAPI(notion.blocks.children.list, input);`,
    ],
    [WRITES]: [`await notion.blocks.children.append(input);`],
  },
  Linear: {
    setup: `import { LinearClient } from "@linear/sdk"; const linear = new LinearClient({ apiKey: "key" });`,
    reads: [`return (await (await linear.viewer).assignedIssues()).nodes;`, `return linear.projectUpdates();`],
    [WRITES]: [`await (await linear.issue(input.id)).update({ title: input.text });`],
  },
  Twilio: {
    setup: `import twilio from "twilio"; const client = twilio("id", "key");`,
    reads: [`return client.messages(input.id).fetch();`],
    [WRITES]: [`await client.verify.v2.services("id").verifications.create(input);`],
  },
  Kubernetes: {
    setup: `import * as k8s from "@kubernetes/client-node"; const config = new k8s.KubeConfig();
      const api = config.makeApiClient(k8s.CoreV1Api);`,
    reads: [`config.loadFromDefault(); return api.readNamespacedPodLog(input);`],
    [DELETES]: [`await api.deleteNamespacedPod(input);`],
    unproven: [`await api.connectGetNamespacedPodExec(input);`],
  },
  "simple-git": {
    setup: `import { simpleGit } from "simple-git"; const git = simpleGit();`,
    reads: [`return (await git.status()).isClean();`, `return git.raw(["log", "-1"]);`],
    [WRITES]: [`await git.checkout(input.id);`, `await git.push();`],
  },
  mail: {
    setup: `import { MailService } from "@sendgrid/mail"; import nodemailer from "nodemailer"; import { Resend } from "resend";`,
    reads: [`return new Resend("key").emails.get(input.id);`],
    [WRITES]: [`await new MailService().send(input);`, `await nodemailer.createTransport({}).sendMail(input);`],
  },
  "model APIs": {
    setup: `import OpenAI from "openai"; import Anthropic from "@anthropic-ai/sdk"; const openai = new OpenAI();`,
    reads: [
      `return (await openai.chat.completions.create(input)).choices[0].message.content;`,
      `return new Anthropic().messages.stream(input).finalMessage();`,
    ],
    [WRITES]: [
      `await openai.beta.threads.messages.create(input.id, input);`,
      `await new Anthropic().messages.batches.create(input);`,
    ],
  },
  Contentful: {
    setup: `import { createClient } from "contentful-management";
      const entry = async (id) => (await (await createClient({}).getSpace("a")).getEnvironment("b")).getEntry(id);`,
    reads: [`return (await entry(input.id)).isPublished();`],
    [WRITES]: [`await (await entry(input.id)).publish();`],
  },
  Sanity: {
    setup: `import { createClient } from "@sanity/client"; const sanity = createClient({});`,
    reads: [`return sanity.fetch(input.text);`],
    [WRITES]: [`await sanity.patch(input.id).set(input).commit();`],
  },
  Salesforce: {
    setup: `import jsforce from "jsforce"; const org = new jsforce.Connection({});`,
    reads: [`await org.login("a", "b"); return org.sobject("Lead").find(input).limit(3).execute();`],
    [DELETES]: [`await org.sobject("Lead").find(input).destroy();`],
  },
  Spotify: {
    setup: `import { SpotifyApi } from "@spotify/web-api-ts-sdk"; const api = SpotifyApi.withAccessToken("id", {});`,
    reads: [`return api.currentUser.tracks.savedTracks();`, `return api.playlists.getPlaylistItems(input.id);`],
    [WRITES]: [`await api.currentUser.tracks.saveTracks([input.id]);`],
  },
  "Azure Blob Storage": {
    setup: `import { BlobServiceClient } from "@azure/storage-blob"; import { DefaultAzureCredential } from "@azure/identity";
      const files = () => new BlobServiceClient("url", new DefaultAzureCredential()).getContainerClient("a");`,
    reads: [`for await (const blob of files().listBlobsFlat()) return blob.name;`],
    [DELETES]: [`await files().getBlobClient(input.id).deleteIfExists();`],
  },
  Shopify: {
    setup: `import { createAdminApiClient } from "@shopify/admin-api-client"; const shop = createAdminApiClient({});`,
    reads: [`return shop.request("query { shop { name } }");`],
    [WRITES]: [`await shop.request("mutation { tagsAdd { id } }");`],
  },
  "writes with a reading name": {
    setup: `import { ApifyClient } from "apify-client"; import { Paddle } from "@paddle/paddle-node-sdk";`,
    reads: [`return new ApifyClient({}).dataset(input.id).listItems();`],
    [WRITES]: [
      `await new ApifyClient({}).datasets().getOrCreate(input.id);`,
      `await new ApifyClient({}).requestQueue(input.id).listAndLockHead(input);`,
      `await new Paddle("key").subscriptions.getPaymentMethodChangeTransaction(input.id);`,
    ],
    unknown: [`await new ApifyClient({}).actor(input.id).build("1.0");`],
  },
  Ollama: {
    setup: `import ollama from "ollama";`,
    reads: [`const { models } = await ollama.list(); models.push(input); return models;`],
    [WRITES]: [`await ollama.push(input);`],
  },
  analytics: {
    setup: `import { PostHog } from "posthog-node"; import Mixpanel from "mixpanel";`,
    unknown: [`new PostHog("key").capture(input);`, `Mixpanel.init("key").people.set(input.id, input);`],
  },
  Playwright: {
    setup: `import { chromium } from "playwright"; const open = async () => (await chromium.launch()).newPage();`,
    reads: [`const page = await open(); await page.goto(input.url); return page.locator("h1").first().innerText();`],
    unproven: [`await (await open()).getByLabel("Name").fill(input.text);`],
    unknown: [`return (await open()).evaluate(input.text);`],
  },
};

describe.each(Object.entries(SDKS))("%s", (_, { setup, ...bodiesByLabel }) => {
  const cases = Object.entries(bodiesByLabel).flatMap(([label, bodies]) => bodies.map((body) => [label, body]));
  test.each(cases)("%s: %s", (label, body) => {
    const code = `${setup}\nexport default async (input) => { ${body} };`;
    expect(analyse({ "handler.ts": code }).label).toBe(label);
  });
});
