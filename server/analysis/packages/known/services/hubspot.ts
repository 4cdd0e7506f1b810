import type { PackageFile } from "../../package-file";

export const HUBSPOT: PackageFile = {
  title: "HubSpot",
  packages: ["@hubspot/api-client"],
  checkedWith: { "@hubspot/api-client": "13.5.0" },
  rows: [
    { does: "harmless", calls: ["^Client", "Client.setAccessToken"] },
    { does: "http-request", calls: ["Client.apiRequest"] },
    { does: "read", calls: ["*Api.{get*,doSearch,read}", "crm.*.getAll"] },
    { does: "destructive", calls: ["*Api.{archive*,purge,remove}"] },
    { does: "write", calls: ["*Api.{create*,update*,upsert,merge}"] },
  ],
};
