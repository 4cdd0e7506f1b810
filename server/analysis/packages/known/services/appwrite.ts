import type { PackageFile } from "../../package-file";

export const APPWRITE: PackageFile = {
  title: "Appwrite",
  packages: ["node-appwrite"],
  checkedWith: { "node-appwrite": "28.0.0" },
  rows: [
    { does: "harmless", calls: ["^*", "Client.**.{set*,addHeader}", "^{Query,ID,Permission,Role}.*"] },
    { does: "read", calls: ["{get*,list*}"] },
    { does: "destructive", calls: ["delete*"] },
    { does: "write", calls: ["{create*,update*,upsert*,increment*,decrement*}"] },
  ],
};
