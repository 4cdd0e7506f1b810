import type { PackageFile } from "../../package-file";

export const SLACK: PackageFile = {
  title: "Slack",
  packages: ["@slack/web-api", "@slack/bolt", "@slack/webhook"],
  checkedWith: { "@slack/web-api": "8.8.0", "@slack/bolt": "5.2.0", "@slack/webhook": "8.0.2" },
  rows: [
    // It begins an upload.
    { does: "write", calls: ["files.getUploadURLExternal"] },
    { does: "harmless", calls: ["^{WebClient,App,IncomingWebhook}"] },
    { does: "method-by-name", calls: ["{apiCall,paginate}"] },
    {
      does: "read",
      calls: [
        "*.{list*,info,get*,history,replies,lookup*}",
        "conversations.members",
        "users.{conversations,identity}",
        "search.{all,files,messages}",
        "{auth,api}.test",
        "team.{accessLogs,billableInfo,integrationLogs}",
        "dnd.teamInfo",
        "admin.*.search",
        "search.context",
      ],
    },
    { does: "destructive", calls: ["*.{delete*,remove*,bulkDelete}", "conversations.kick"] },
    {
      does: "write",
      summary: "posts a message to Slack",
      calls: ["chat.{post*,meMessage,scheduleMessage,*Stream}", "IncomingWebhook.send"],
    },
    // `conversations.open` starts a direct message, and `conversations.mark` moves the read marker.
    {
      does: "write",
      calls: [
        "conversations.{open,close,join,leave,mark}",
        "views.{open,push,publish}",
        "*.{create*,update*,add*,set*,edit,invite*,archive,unarchive,rename,upload*,complete*,enable,disable,revoke*}",
        "*.unfurl",
        "filesUploadV2",
        "files.sharedPublicURL",
      ],
    },
  ],
};
