import type { PackageFile } from "../../package-file";

export const LINE: PackageFile = {
  title: "LINE",
  packages: ["@line/bot-sdk"],
  checkedWith: { "@line/bot-sdk": "11.0.0" },
  rows: [
    {
      does: "harmless",
      calls: ["^{*Client,validateSignature}", "messagingApi.*Client", "LineBotClient.fromChannelAccessToken"],
    },
    {
      does: "read",
      calls: ["{get*,listCoupon*}", "validate{Reply,Push,Multicast,Narrowcast,Broadcast,RichMenuObject}"],
    },
    { does: "destructive", calls: ["delete*"] },
    {
      does: "write",
      calls: [
        "{pushMessage*,replyMessage*,broadcast*,multicast*,narrowcast*,showLoadingAnimation*,markMessagesAsRead*}",
        "{create*,update*,leave*,link*,unlink*,set*RichMenu*,cancel*}",
      ],
    },
  ],
};
