import type { PackageFile } from "../../package-file";

export const CONFLUENCE: PackageFile = {
  title: "Confluence",
  packages: ["confluence.js"],
  checkedWith: { "confluence.js": "2.1.0" },
  rows: [
    { does: "harmless", calls: ["^ConfluenceClient"] },
    { does: "read", calls: ["ConfluenceClient.*.{get*,search*,find*,download*}"] },
    { does: "destructive", calls: ["ConfluenceClient.*.delete*"] },
    {
      does: "write",
      calls: ["ConfluenceClient.*.{create*,update*,add*,remove*,archive*,publish*,move*,copy*,restore*,set*}"],
    },
  ],
};
