import type { PackageFile } from "../../package-file";

export const NODEMAILER: PackageFile = {
  title: "a mail server",
  packages: ["nodemailer"],
  checkedWith: { nodemailer: "11.2.1", "@types/nodemailer": "8.0.2" },
  rows: [
    { does: "harmless", calls: ["{createTransport,getTestMessageUrl}", "createTransport.{close,use,on}"] },
    { does: "read", calls: ["createTransport.verify"] },
    { does: "write", summary: "sends mail", calls: ["sendMail"], unlessOptions: ["jsonTransport", "streamTransport"] },
  ],
};
