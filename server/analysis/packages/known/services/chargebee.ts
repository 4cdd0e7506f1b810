import type { PackageFile } from "../../package-file";

export const CHARGEBEE: PackageFile = {
  title: "Chargebee",
  packages: ["chargebee"],
  checkedWith: { chargebee: "3.33.0" },
  rows: [
    { does: "harmless", calls: ["^{default,Chargebee}"] },
    { does: "read", calls: ["^*.*.{list*,retrieve,retrieveWithScheduledChanges}"] },
    { does: "destructive", calls: ["^*.*.delete*"] },
    { does: "write", calls: ["^*.*.{update*,cancel*,pause,resume,reactivate,refund,void*}"] },
  ],
};
