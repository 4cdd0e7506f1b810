import type { PackageFile } from "../../package-file";

export const REPLICATE: PackageFile = {
  title: "Replicate",
  packages: ["replicate"],
  checkedWith: { replicate: "1.4.0" },
  rows: [
    { does: "harmless", calls: ["^{default,Replicate,validateWebhook}", "run.**.{url,blob}"] },
    // A model's answer is computed, and changes nothing.
    { does: "read", calls: ["^*.{run,stream,wait}", "^*.**.{get,list,search,current}"] },
    { does: "unread", calls: ["predictions.create"] },
    { does: "destructive", calls: ["{models,versions,deployments,files}.delete"] },
    {
      does: "write",
      calls: ["{models,deployments,trainings,files}.{create,update}", "{predictions,trainings}.cancel"],
    },
  ],
};
