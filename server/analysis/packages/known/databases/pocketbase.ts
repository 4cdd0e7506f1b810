import type { PackageFile } from "../../package-file";
import { signingIn } from "../services/common";

export const POCKETBASE: PackageFile = {
  title: "PocketBase",
  packages: ["pocketbase"],
  checkedWith: { pocketbase: "0.28.1" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^default",
        "{collection,autoCancellation,buildURL,getURL,getUrl}",
        "^default.filter",
        "authStore.{save,clear,loadFromCookie,exportToCookie}",
      ],
    },
    signingIn(["{authWithPassword,authRefresh}"]),
    { does: "http-request", calls: ["^default.send"] },
    {
      does: "read",
      calls: ["{getFullList,getList,getFirstListItem,getOne,getAll,getStats,listAuthMethods}", "health.check"],
    },
    { does: "destructive", calls: ["{collection,collections,backups}.{delete,truncate}"] },
    { does: "write", calls: ["{create,update}", "collections.import", "backups.{upload,restore}", "createBatch.send"] },
  ],
};
