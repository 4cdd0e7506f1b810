import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

export const GRAPHQL_CLIENTS: PackageFile = {
  title: "a GraphQL API",
  packages: ["graphql-request", "@apollo/client", "@urql/core", "urql"],
  checkedWith: { "graphql-request": "7.4.0", "@apollo/client": "4.3.8", "@urql/core": "6.0.3" },
  rows: [
    {
      does: "graphql",
      calls: ["^default", anyOf("request rawRequest batchRequests query watchQuery mutate mutation")],
    },
    { does: "returns-text", calls: ["gql"] },
    {
      does: "harmless",
      calls: [
        anyOf("GraphQLClient ClientError setHeader setHeaders setEndpoint"),
        anyOf("ApolloClient InMemoryCache HttpLink createHttpLink setContext readQuery clearStore stop"),
        anyOf("Client createClient toPromise"),
        "ApolloLink.from",
        "headers.{get,has}",
      ],
    },
  ],
};

export const GRAPHQL_DOCUMENTS: PackageFile = {
  title: "GraphQL",
  packages: ["graphql", "graphql-tag"],
  checkedWith: { graphql: "16.15.0", "graphql-tag": "2.12.7" },
  rows: [
    { does: "returns-text", calls: ["^{default,gql,parse,print,stripIgnoredCharacters}"] },
    // These run a schema's resolvers.
    {
      does: "unread",
      calls: ["^{graphql,graphqlSync,execute*,subscribe,createSourceEventStream}"],
    },
    { does: "harmless", calls: ["**"] },
  ],
};
