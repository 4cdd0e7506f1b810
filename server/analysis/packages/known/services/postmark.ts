import type { PackageFile } from "../../package-file";

export const POSTMARK: PackageFile = {
  title: "Postmark",
  packages: ["postmark"],
  checkedWith: { postmark: "5.1.0" },
  rows: [
    { does: "harmless", calls: ["^{ServerClient,AccountClient,Client}"] },
    { does: "read", calls: ["*Client.get*"] },
    { does: "destructive", calls: ["*Client.delete*"] },
    { does: "write", calls: ["*Client.{send*,create*,edit*,resend*,activate*,archive*,unarchive*}"] },
  ],
};
