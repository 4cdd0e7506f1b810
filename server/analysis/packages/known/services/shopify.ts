import type { PackageFile } from "../../package-file";

export const SHOPIFY: PackageFile = {
  title: "Shopify",
  packages: ["@shopify/admin-api-client", "@shopify/storefront-api-client"],
  checkedWith: { "@shopify/admin-api-client": "2.0.0", "@shopify/storefront-api-client": "2.0.0" },
  rows: [
    { does: "harmless", calls: ["^create{AdminApi,AdminRestApi,StorefrontApi}Client", "{getHeaders,getApiUrl}"] },
    { does: "graphql", calls: ["create{Admin,Storefront}ApiClient.{request,requestStream,fetch}"] },
    { does: "http-verb", calls: ["^createAdminRestApiClient.{get,post,put,delete}"] },
  ],
};
