import type { PackageFile } from "../../package-file";

export const RAZORPAY: PackageFile = {
  title: "Razorpay",
  packages: ["razorpay"],
  checkedWith: { razorpay: "2.9.8" },
  rows: [
    { does: "harmless", calls: ["^{default,validateWebhookSignature,validatePaymentVerification}"] },
    { does: "read", calls: ["^default.*.{all,fetch*}"] },
    { does: "destructive", calls: ["^default.*.delete*"] },
    {
      does: "write",
      calls: [
        "^default.*.{create*,edit*,update,capture,refund,transfer,reverse,cancel*,issue,notifyBy,close,pause,resume}",
      ],
    },
  ],
};
