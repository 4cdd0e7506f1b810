import type { PackageFile } from "../../package-file";

export const superagent: PackageFile = {
  title: "an HTTP server",
  packages: ["superagent"],
  checkedWith: { "@types/superagent": "8.1.9" },
  rows: [
    { does: "http-verb", calls: ["^{get,head,delete,post,put,patch}", "^agent.{get,head,delete,post,put,patch}"] },
    { does: "harmless", calls: ["^agent", "*.{set,query,send,auth,accept,type,timeout,retry,field,attach,ok,end}"] },
  ],
};
