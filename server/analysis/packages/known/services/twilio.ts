import type { PackageFile } from "../../package-file";

export const TWILIO: PackageFile = {
  title: "Twilio",
  packages: ["twilio"],
  checkedWith: { twilio: "6.3.1" },
  rows: [
    { does: "read", calls: ["*.{fetch,list,page,each,getPage}{,WithHttpInfo}", "{nextPage,previousPage}"] },
    { does: "destructive", calls: ["*.remove{,WithHttpInfo}"] },
    { does: "write", summary: "sends a message through Twilio", calls: ["messages.create"] },
    { does: "write", calls: ["*.{create,update,patch}{,WithHttpInfo}"] },
    { does: "http-request", calls: ["^*.request"] },
    // A plural picks one resource and sends nothing: `messages(sid)`.
    { does: "harmless", calls: ["^{default,Twilio,validateRequest}", "^{default,Twilio}.**.*s", "^{twiml,jwt}.**"] },
  ],
};
