import type { PackageFile } from "../../package-file";

export const TELEGRAM: PackageFile = {
  title: "Telegram",
  packages: ["grammy", "telegraf", "node-telegram-bot-api"],
  checkedWith: { grammy: "1.46.0", telegraf: "4.16.3" },
  rows: [
    { does: "harmless", calls: ["^{default,Bot,Api,Telegraf,Telegram,InputFile}", "^{InlineKeyboard,Markup}.**"] },
    // With an offset, it confirms earlier updates, and Telegram then forgets them.
    { does: "may-write", calls: ["getUpdates"] },
    { does: "read", calls: ["^{default,Api,Telegram}.get*", "{api,telegram}.get*"] },
    { does: "destructive", calls: ["{delete*,ban*}"] },
    {
      does: "write",
      calls: [
        "{send*,forward*,copyMessage*,edit*,pin*,unpin*,unban*,restrict*,promote*,answer*,setChat*,setMy*,setWebhook}",
        "{setMessageReaction,create*,leaveChat,exportChatInviteLink}",
      ],
    },
  ],
};
