import type { PackageFile } from "../../package-file";

export const CLERK: PackageFile = {
  title: "Clerk",
  packages: ["@clerk/backend"],
  checkedWith: { "@clerk/backend": "3.29.0" },
  rows: [
    { does: "harmless", calls: ["^createClerkClient"] },
    // It can be fetched only once.
    { does: "unread", calls: ["getHandshakePayload"] },
    { does: "read", calls: ["^createClerkClient.*.{get*,list}"] },
    { does: "destructive", calls: ["^createClerkClient.*.delete*"] },
    { does: "write", calls: ["^createClerkClient.*.{create*,update*,revoke*,ban*,unban*,lock*,unlock*,disable*}"] },
  ],
};
