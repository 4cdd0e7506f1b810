import type { PackageFile } from "../../package-file";

export const MAILGUN: PackageFile = {
  title: "Mailgun",
  packages: ["mailgun.js"],
  checkedWith: { "mailgun.js": "14.0.1" },
  rows: [
    { does: "harmless", calls: ["^default", "^default.client"] },
    { does: "read", calls: ["{get*,list*}"] },
    { does: "destructive", calls: ["destroy*"] },
    { does: "write", calls: ["{create*,update*,upload}"] },
  ],
};
