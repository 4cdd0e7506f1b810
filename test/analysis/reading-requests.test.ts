import { expect, test } from "vitest";
import { routeToRecord, whyItReads } from "../../server/analysis/requests/reading";

const ROUTES = { "POST shop.example/api/*/search": "read", "POST shop.example/graphql": "read" } as const;

const request = (line, body, headers) => {
  const [method, address] = line.split(" ");
  return { method, url: `https://${address.replace(/^\//, "shop.example/")}`, body, headers };
};

test.each([
  ["code", "GET /orders"],
  ["code", "PROPFIND /files"],
  ["code", "POST /gql", { query: "query { orders { id } }", variables: {} }],
  ["code", "POST /gql", { query: '{ a(text: "} mutation {") } # mutation {' }],
  ["code", "POST /gql", { query: "fragment F on A { id } query Q($a: I = { b: 1 }) { ...F }" }],
  ["code", "POST /gql", { query: "query A { a } mutation B { b }", operationName: "A" }],
  ["code", "POST /gql", { query: "query { a(id: \0) } \0" }],
  ["code", "POST /gql", "{ a }", { "content-type": "application/graphql" }],
  ["code", "POST /any", "grant_type=client_credentials&scope=a"],
  ["code", "POST oauth2.googleapis.com/token", "grant_type=refresh_token&refresh_token=a"],
  ["description", "POST api.notion.com/v1/databases/7/query", {}],
  ["description", "POST dynamodb.eu-west-1.amazonaws.com/", {}, { "x-amz-target": "DynamoDB_20120810.GetItem" }],
  ["project", "POST /api/orders/search/?page=2", {}],
  ["project", "POST shop.example:8443/api/\0/search", {}],
])("on the word of the %s, %s reads, with %j", (basis, line, body, headers) => {
  expect(whyItReads(request(line, body, headers), ROUTES)).toBe(basis);
});

test.each([
  ["POST /orders/search", { text: "a" }],
  ["POST /oauth/revoke_token", "token=a"],
  ["POST /oauth/token", "grant_type=authorization_code&code=a"],
  ["POST /oauth/token", "grant_type=refresh_token&refresh_token=a"],
  ["POST /orders", { grant_type: "client_credentials", cents: 5 }],
  ["POST /notifications/read_all"],
  ["POST /db/query", { query: "DELETE FROM orders" }],
  ["POST /gql", { query: '{"match": {}}' }],
  ["POST /gql", { name: "Saved", query: "{ a }" }],
  ["POST /gql", { query: "subscription { a }" }],
  ["POST /gql", { query: "\0 query { a }" }],
  ["POST /gql", { query: "query A { a } \0", operationName: "B" }],
  ["POST /gql", { query: "query A { a } mutation B { b }", operationName: "B" }],
  ["POST /gql", []],
  ["POST /graphql", [{ query: "{ a }" }, { query: "mutation { refund { id } }" }]],
  ["GET /gql?query=mutation%7Ba%7D"],
  ["GET /orders/7?_method=DELETE"],
  ["GET /orders/7", undefined, { "x-http-method": "DELETE" }],
  ["GET /socket", undefined, { upgrade: "websocket" }],
  ["POST /api/orders/search", "_method=PUT"],
  ["POST /api/orders/7/search"],
  ["POST /api/orders/\0"],
  ["DELETE /api/orders/search"],
  ["POST shop.example.evil.example/api/orders/search"],
  ["POST other.example/v1/chat/completions"],
  ["POST dynamodb.eu-west-1.amazonaws.com/", {}, { "x-amz-target": "DynamoDB_20120810.PutItem" }],
  ["PURGE /orders"],
])("%s is not known to read, with %j", (line, body, headers) => {
  expect(whyItReads(request(line, body, headers), ROUTES)).toBeUndefined();
});

test.each([
  ["POST /orders/\0/search?a=1", undefined, "POST shop.example/orders/*/search"],
  ["DELETE /orders/7", undefined, undefined],
  ["POST /\0", undefined, undefined],
  ["POST /rpc", { jsonrpc: "2.0", method: "get" }, undefined],
  ["POST /gql", { query: "mutation { a }" }, undefined],
])("the entry for %s with %j is %s", (line, body, route) => {
  expect(routeToRecord(request(line, body))).toBe(route);
});
