import type { PackageFile } from "../../package-file";

export const NOTION: PackageFile = {
  title: "Notion",
  packages: ["@notionhq/client"],
  checkedWith: { "@notionhq/client": "5.26.0" },
  rows: [
    {
      does: "harmless",
      calls: ["^{Client,isFull*,isNotionClientError,extract*Id}", "APIResponseError.isAPIResponseError"],
    },
    { does: "http-route", calls: ["^{collectPaginatedAPI,iteratePaginatedAPI}"] },
    { does: "http-route", calls: ["Client.request"] },
    { does: "read", calls: ["*.{retrieve*,list*,query,search}", "users.me", "oauth.{token,introspect}"] },
    { does: "destructive", calls: ["*.delete"] },
    { does: "write", calls: ["*.{create,update*,append,move}", "fileUploads.{send,complete}", "oauth.revoke"] },
  ],
};
