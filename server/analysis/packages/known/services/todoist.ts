import type { PackageFile } from "../../package-file";

export const TODOIST: PackageFile = {
  title: "Todoist",
  packages: ["@doist/todoist-api-typescript", "@doist/todoist-sdk"],
  checkedWith: { "@doist/todoist-api-typescript": "7.10.0" },
  rows: [
    { does: "harmless", calls: ["^{TodoistApi,get*Url}"] },
    { does: "write", calls: ["TodoistApi.getOrCreate*"] },
    { does: "read", calls: ["TodoistApi.{get*,search*}"] },
    { does: "destructive", calls: ["TodoistApi.delete*"] },
    {
      does: "write",
      calls: ["TodoistApi.{add*,quickAdd*,update*,close*,reopen*,move*,archive*,unarchive*,rename*,remove*,upload*}"],
    },
  ],
};
