import type { PackageFile } from "../../package-file";

export const PADDLE: PackageFile = {
  title: "Paddle",
  packages: ["@paddle/paddle-node-sdk"],
  checkedWith: { "@paddle/paddle-node-sdk": "3.10.0" },
  rows: [
    { does: "harmless", calls: ["^Paddle", "webhooks.{unmarshal,isSignatureValid}"] },
    // It may create the transaction that it returns.
    { does: "write", calls: ["getPaymentMethodChangeTransaction"] },
    { does: "read", calls: ["^Paddle.*.{get*,list,preview*}", "list.next"] },
    { does: "destructive", calls: ["^Paddle.*.delete"] },
    { does: "write", calls: ["^Paddle.*.{create*,update,archive,revoke,replay,activate,pause,resume,cancel,revise}"] },
  ],
};
