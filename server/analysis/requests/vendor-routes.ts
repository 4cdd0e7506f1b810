/** The POST requests through which the described packages only read. A model's answer is computed, and counts too. */
import { fitsRoute, partsOf } from "./routes";

const OPENAI_STYLE = ["chat/completions", "completions", "embeddings"];

/** By what they start with. */
const READING_POSTS: Readonly<Record<string, readonly string[]>> = {
  "api.openai.com/v1/": [...OPENAI_STYLE, "responses", "moderations", "vector_stores/*/search"],
  "api.groq.com/openai/v1/": OPENAI_STYLE,
  "api.mistral.ai/v1/": OPENAI_STYLE,
  "openrouter.ai/api/v1/": OPENAI_STYLE,
  "api.anthropic.com/v1/": ["messages", "messages/count_tokens"],
  "api.cohere.com/*/": ["chat", "embed", "rerank"],
  "generativelanguage.googleapis.com/*/models/*:": [
    "generateContent",
    "streamGenerateContent",
    "embedContent",
    "batchEmbedContents",
    "countTokens",
  ],
  "www.googleapis.com/calendar/v3/": ["freeBusy"],
  "analyticsdata.googleapis.com/*/properties/*:": ["runReport", "batchRunReports", "runRealtimeReport"],
  "places.googleapis.com/v1/places:": ["searchText", "searchNearby", "autocomplete"],
  "api.notion.com/v1/": ["search", "databases/*/query", "data_sources/*/query"],
  "slack.com/api/": [
    ...["auth.test", "team.info", "emoji.list", "pins.list", "reactions.get", "reactions.list", "usergroups.list"],
    ...["conversations.list", "conversations.info", "conversations.history", "conversations.replies"],
    ...["conversations.members", "users.list", "users.info", "users.lookupByEmail", "users.conversations"],
    ...["users.profile.get", "users.getPresence", "files.list", "files.info", "chat.getPermalink"],
    ...["search.all", "search.files", "search.messages"],
  ],
  "api.hubapi.com/crm/v3/objects/*/": ["search", "batch/read"],
  "api.intercom.io/": ["contacts/search", "conversations/search", "tickets/search"],
  "*.atlassian.net/rest/api/*/": ["search", "search/jql"],
  "api.airtable.com/v0/*/*/": ["listRecords"],
  "api.dropboxapi.com/2/files/": ["list_folder", "list_folder/continue", "get_metadata", "search_v2"],
  "*.algolia.net/1/indexes/*/": ["query", "queries", "browse"],
  "*.pinecone.io/": ["query"],
  "api.tavily.com/": ["search", "extract"],
  "api.exa.ai/": ["search", "contents", "findSimilar"],
  "google.serper.dev/": ["search", "news", "images"],
};

const ROUTES = Object.entries(READING_POSTS).flatMap(([start, ends]) => ends.map((end) => `POST ${start}${end}`));

/** AWS posts every operation to `/`, and names it in a header. */
const AWS_READS =
  /^(?:DynamoDB_\d+\.(?:GetItem|BatchGetItem|TransactGetItems|Query|Scan|DescribeTable|ListTables)|secretsmanager\.(?:GetSecretValue|DescribeSecret|ListSecrets)|AmazonSSM\.(?:GetParameters?|GetParametersByPath|DescribeParameters)|Logs_\d+\.(?:GetLogEvents|FilterLogEvents|DescribeLog(?:Groups|Streams))|AmazonSQS\.(?:GetQueueUrl|GetQueueAttributes|ListQueues))$/;

export function isVendorRead(request: {
  readonly method: string;
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
}): boolean {
  if (partsOf(request.url).host.endsWith(".amazonaws.com"))
    return AWS_READS.test(request.headers?.["x-amz-target"] ?? "");
  return ROUTES.some((route) => fitsRoute(route, request));
}
