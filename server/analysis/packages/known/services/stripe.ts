import type { PackageFile } from "../../package-file";

export const STRIPE: PackageFile = {
  title: "Stripe",
  packages: ["stripe"],
  checkedWith: { stripe: "23.4.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{default,Stripe}",
        "create{FetchHttpClient,NodeHttpClient,SubtleCryptoProvider}",
        "webhooks.{constructEvent,constructEventAsync}",
        "oauth.authorizeUrl",
        "{autoPagingEach,autoPagingToArray}",
        "{list*,search}.next",
      ],
    },
    { does: "read", calls: ["*.{list*,retrieve*,search,preview*}", "invoices.createPreview", "quotes.pdf"] },
    { does: "destructive", calls: ["*.{del,delete*,void*}", "subscriptions.cancel"] },
    {
      does: "write",
      calls: [
        "*.{create*,update*,cancel*,capture,confirm*,attach*,detach,expire,pay,finalize*,send*,mark*,close,resume}",
        "*.{release,reject,approve,decline,accept,activate,deactivate,reactivate,archive,add*,remove*,verify*}",
        "*.{submit*,redact,refund*,migrate,apply*,increment*,deauthorize,unarchive,pause,enable,disable,disconnect}",
        "*.{report*,process*}",
      ],
    },
  ],
};
