import type { PackageFile } from "../../package-file";

export const MASTODON: PackageFile = {
  title: "Mastodon",
  packages: ["masto"],
  checkedWith: { masto: "7.12.0" },
  rows: [
    { does: "harmless", calls: ["^createRestAPIClient", "$select", "list.values"] },
    { does: "read", calls: ["{fetch,list,lookup,verifyCredentials}", "list.values.next"] },
    { does: "destructive", calls: ["$select.remove"] },
    {
      does: "write",
      calls: [
        "{create,update,updateCredentials}",
        "$select.{favourite,unfavourite,reblog,unreblog,bookmark,follow,unfollow,block,mute}",
      ],
    },
  ],
};
