import type { PackageFile } from "../../package-file";

export const SENDGRID: PackageFile = {
  title: "SendGrid",
  packages: ["@sendgrid/mail", "@sendgrid/client"],
  checkedWith: { "@sendgrid/mail": "8.1.6" },
  rows: [
    {
      does: "harmless",
      calls: ["^{MailService,Client}", "set{ApiKey,Client,Timeout,SubstitutionWrappers,DefaultHeader,DataResidency}"],
    },
    { does: "http-request", calls: ["request"] },
    { does: "write", summary: "sends mail", calls: ["{send,sendMultiple}"] },
  ],
};
