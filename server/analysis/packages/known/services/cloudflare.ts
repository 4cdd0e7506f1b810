import type { PackageFile } from "../../package-file";

export const CLOUDFLARE: PackageFile = {
  title: "Cloudflare",
  packages: ["cloudflare"],
  checkedWith: { cloudflare: "7.3.0" },
  rows: [
    { does: "harmless", calls: ["^{default,Cloudflare}", "{withResponse,asResponse,hasNextPage,getPaginatedItems}"] },
    { does: "read", calls: ["^*.*.**.{get,list}", "{getNextPage,iterPages}"] },
    { does: "destructive", calls: ["^*.*.**.{delete,bulkDelete}"] },
    { does: "write", calls: ["^*.*.**.{create,update,edit,bulkUpdate}"] },
  ],
};
