import type { PackageFile } from "../../package-file";

export const WORKOS: PackageFile = {
  title: "WorkOS",
  packages: ["@workos-inc/node"],
  checkedWith: { "@workos-inc/node": "8.13.0" },
  rows: [
    // It uses up a code.
    { does: "unread", calls: ["getProfileAndToken"] },
    { does: "harmless", calls: ["^WorkOS", "{getAuthorizationUrl,getLogoutUrl,getJwksUrl}"] },
    { does: "read", calls: ["^WorkOS.*.{get*,list*}", "autoPagination"] },
    { does: "destructive", calls: ["^WorkOS.*.delete*"] },
    { does: "write", calls: ["^WorkOS.*.{create*,update*,send*,resend*,revoke*,deactivate*,reactivate*}"] },
  ],
};
