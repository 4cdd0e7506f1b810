import type { PackageFile } from "../../package-file";

export const INTERCOM: PackageFile = {
  title: "Intercom",
  packages: ["intercom-client"],
  checkedWith: { "intercom-client": "7.0.3" },
  rows: [
    { does: "harmless", calls: ["^IntercomClient", "hasNextPage"] },
    { does: "read", calls: ["{get*,list*,find*,search*,retrieve*,show*}", "admins.identify"] },
    { does: "destructive", calls: ["{delete*,redact*}"] },
    {
      does: "write",
      calls: ["{create*,update*,reply*,manage*,attach*,detach*,merge*,archive*,unarchive*,convert*,tag*,untag*}"],
    },
  ],
};
