import type { PackageFile } from "../../package-file";

export const MAILTRAP: PackageFile = {
  title: "Mailtrap",
  packages: ["mailtrap"],
  checkedWith: { mailtrap: "4.10.0" },
  rows: [
    { does: "harmless", calls: ["^MailtrapClient"] },
    { does: "read", calls: ["{get*,list*,showEmailMessage}", "by{Domain,Category,EmailServiceProvider,Date}"] },
    { does: "destructive", calls: ["{delete*,cleanInbox}"] },
    { does: "write", calls: ["{send*,batchSend,forward,reply*,create,update*,markAsRead,reset*}"] },
  ],
};
