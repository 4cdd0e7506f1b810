import type { PackageFile } from "../../package-file";

export const WEBFLOW: PackageFile = {
  title: "Webflow",
  packages: ["webflow-api"],
  checkedWith: { "webflow-api": "3.3.4" },
  rows: [
    { does: "harmless", calls: ["^WebflowClient"] },
    { does: "read", calls: ["{get*,list*}", "token.{authorizedBy,introspect}"] },
    { does: "destructive", calls: ["delete*"] },
    { does: "write", calls: ["{create*,update*,upsert*,publish*,register*,refund}"] },
  ],
};
