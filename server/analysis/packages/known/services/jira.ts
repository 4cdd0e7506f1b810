import type { PackageFile } from "../../package-file";

export const JIRA: PackageFile = {
  title: "Jira",
  packages: ["jira.js"],
  checkedWith: { "jira.js": "5.4.0" },
  rows: [
    { does: "harmless", calls: ["^{Version2Client,Version3Client,AgileClient,ServiceDeskClient,createClient}"] },
    { does: "read", calls: ["*.{get*,search*,find*,countIssues,bulkFetchIssues,bulkGet*}"] },
    { does: "destructive", calls: ["*.{delete*,remove*}"] },
    {
      does: "write",
      calls: ["*.{create*,update*,edit*,add*,assign*,set*,move*,doTransition,linkIssues,notify,archive*,rank*}"],
    },
  ],
};
