import type { PackageFile } from "../../package-file";

export const OPENAPI_FETCH: PackageFile = {
  title: "an HTTP API",
  packages: ["openapi-fetch"],
  checkedWith: { "openapi-fetch": "0.17.0" },
  rows: [
    { does: "http-verb", calls: ["{GET,HEAD,OPTIONS,POST,PUT,PATCH,DELETE}"] },
    {
      does: "harmless",
      calls: [
        "^{default,createPathBasedClient,wrapAsPathBasedClient,createQuerySerializer,mergeHeaders}",
        "{use,eject}",
        "response.{json,text,clone}",
        "headers.{get,has,set}",
      ],
    },
  ],
};
