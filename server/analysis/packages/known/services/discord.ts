import type { PackageFile } from "../../package-file";

export const DISCORD: PackageFile = {
  title: "Discord",
  packages: ["discord.js", "@discordjs/rest"],
  checkedWith: { "discord.js": "14.28.1" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{Client,REST,WebhookClient}",
        "^*Builder.**",
        "^Routes.*",
        "^Client.{on,once,isReady,destroy}",
        "REST.setToken",
        "cache.{get,has,first,last}",
        "fetch.{get,first,last}",
        "is{TextBased,VoiceBased,DMBased,Thread,Sendable}",
        "{permissionsFor,displayAvatarURL,avatarURL,iconURL}",
        "{permissions,permissionsFor}.has",
      ],
    },
    { does: "http-verb", calls: ["{REST,setToken,rest}.{get,post,put,patch,delete}"] },
    { does: "read", calls: ["fetch*", "Client.login", "members.{list,search}"] },
    { does: "destructive", calls: ["{delete,deleteMessage,bulkDelete,kick,ban}"] },
    { does: "write", summary: "posts a message to Discord", calls: ["{send,reply}"] },
    {
      does: "write",
      calls: [
        "{create,createWebhook,createInvite,edit,editMessage,react,pin,unpin,crosspost,startThread,timeout,unban}",
        "set{Name,Topic,Parent,Position,Nickname,Archived,Locked,AppliedTags}",
        "{roles,members,users}.{add,remove}",
        "reactions.removeAll",
      ],
    },
  ],
};
