import type { PackageFile } from "../../package-file";

export const AZURE_DEVOPS: PackageFile = {
  title: "Azure DevOps",
  packages: ["azure-devops-node-api"],
  checkedWith: { "azure-devops-node-api": "17.0.1" },
  rows: [
    { does: "harmless", calls: ["^{WebApi,get*Handler*,*CredentialHandler}", "WebApi.get*Api"] },
    { does: "read", calls: ["get*Api.{get*,list*,queryBy*}", "WebApi.connect"] },
    { does: "destructive", calls: ["get*Api.{delete*,destroy*,remove*}"] },
    { does: "write", calls: ["get*Api.{create*,update*,add*,set*,queue*,run*}"] },
  ],
};
