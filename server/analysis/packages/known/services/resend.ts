import type { PackageFile } from "../../package-file";

export const RESEND: PackageFile = {
  title: "Resend",
  packages: ["resend"],
  checkedWith: { resend: "6.45.0" },
  rows: [
    { does: "harmless", calls: ["^Resend"] },
    { does: "read", calls: ["*.{get,list}"] },
    { does: "destructive", calls: ["*.remove"] },
    {
      does: "write",
      summary: "sends mail",
      calls: ["{emails,batch}.{send,create}", "{broadcasts,drafts}.send", "*.{reply,forward}"],
    },
    { does: "write", calls: ["*.{create,update,cancel,add,duplicate,publish}", "domains.verify"] },
  ],
};
