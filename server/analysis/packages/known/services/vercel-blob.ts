import type { PackageFile } from "../../package-file";

export const VERCEL_BLOB: PackageFile = {
  title: "Vercel Blob",
  packages: ["@vercel/blob"],
  checkedWith: { "@vercel/blob": "2.9.0" },
  rows: [
    { does: "harmless", calls: ["^getDownloadUrl"] },
    { does: "read", calls: ["^{head,get,list}"] },
    { does: "destructive", calls: ["^del"] },
    { does: "write", calls: ["^{put*,copy,rename,createFolder}"] },
  ],
};
