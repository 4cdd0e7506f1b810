import type { PackageFile } from "../../package-file";

export const MASTRA: PackageFile = {
  title: "Mastra",
  packages: ["@mastra/core"],
  checkedWith: { "@mastra/core": "0.24.9" },
  rows: [
    { does: "returns-argument", calls: ["^{createTool,Tool,createStep}"] },
    // An agent or a workflow runs whatever it was given.
    { does: "unread", calls: ["Agent.{generate,stream,network}", "createRun.{start,stream,resume}"] },
    { does: "harmless", calls: ["^{Agent,Mastra,MastraError,RequestContext}", "^RequestContext.{get,set,has}"] },
  ],
};
