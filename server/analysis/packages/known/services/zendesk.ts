import type { PackageFile } from "../../package-file";

export const ZENDESK: PackageFile = {
  title: "Zendesk",
  packages: ["node-zendesk"],
  checkedWith: { "node-zendesk": "6.0.1" },
  rows: [
    { does: "harmless", calls: ["^createClient"] },
    {
      does: "read",
      calls: [
        "^createClient.**.{list*,show*,search*,count*,getComments}",
        "search.query*",
        "users.me",
        "views.{execute,tickets}",
      ],
    },
    { does: "destructive", calls: ["{delete*,destroy*,redact*}"] },
    { does: "write", calls: ["{create*,update*,upsert,merge,upload,addTags,suspend,unsuspend}"] },
  ],
};
