import type { PackageFile } from "../../package-file";

export const AZURE_BLOB_STORAGE: PackageFile = {
  title: "Azure Blob Storage",
  packages: ["@azure/storage-blob"],
  checkedWith: { "@azure/storage-blob": "12.32.0" },
  rows: [
    {
      does: "harmless",
      calls: ["^{*Client,*Credential}", "{fromConnectionString,get*Client,withSnapshot,withVersion,generate*Sas*}"],
    },
    {
      does: "read",
      calls: [
        "{get*,list*,exists,download,downloadToBuffer,findBlobsByTags}",
        "{list*,findBlobsByTags}.**.{byPage,next}",
      ],
    },
    { does: "destructive", calls: ["*Client.delete*", "fromConnectionString.delete*"] },
    {
      does: "write",
      calls: [
        "{upload*,createContainer,createIfNotExists,createSnapshot,appendBlock*,commitBlockList,*CopyFromURL}",
        "*Client.{create,set*,undelete*}",
      ],
    },
  ],
};
