import type { PackageFile } from "../../package-file";

export const OCTOKIT: PackageFile = {
  title: "GitHub",
  packages: ["octokit", "@octokit/*"],
  checkedWith: {
    octokit: "5.0.7",
    "@octokit/rest": "22.0.1",
    "@octokit/auth-app": "8.3.1",
    "@octokit/auth-token": "6.0.0",
  },
  rows: [
    { does: "harmless", calls: ["^{Octokit,App,createAppAuth,createTokenAuth}", "Octokit.**.{plugin,defaults}"] },
    { does: "http-route", calls: ["{request,paginate}", "paginate.iterator", "request.defaults.<call>"] },
    { does: "graphql", calls: ["graphql", "graphql.paginate", "graphql.paginate.iterator", "graphql.defaults.<call>"] },
    {
      does: "harmless",
      calls: [
        "^Octokit.{plugin,defaults}.<call>",
        "{request,graphql}.defaults",
        "endpoint",
        "endpoint.merge",
        "hook.{before,after,error,wrap}",
        "log.{debug,info,warn,error}",
      ],
    },
    {
      does: "read",
      calls: [
        "*.{get*,list*,check*,compare*,download*}",
        "search.*",
        "markdown.{render,renderRaw}",
        "repos.{generateReleaseNotes,codeownersErrors}",
        "meta.root",
        "dependencyGraph.{diffRange,exportSbom}",
        "^{Octokit,App}.auth",
        "^createAppAuth.<call>",
        "apps.createInstallationAccessToken",
      ],
    },
    { does: "destructive", calls: ["*.{delete*,remove*}"] },
    {
      does: "write",
      calls: [
        "*.{create*,update*,add*,set*,merge*,lock,unlock*,enable*,disable*,cancel*,reRun*,rerequest*,request*}",
        "*.{submit*,dismiss*,upload*,mark*,rename*,transfer,star,starRepo*,unstar*,fork,follow,unfollow,block*}",
        "*.{unblock*,accept*,decline*,approve*,review*,forceCancel*,redeliver*,revoke*,assign*,restore*}",
        "*.reprioritize*",
        "repos.replaceAllTopics",
      ],
    },
  ],
};
