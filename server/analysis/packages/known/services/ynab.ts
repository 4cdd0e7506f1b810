import type { PackageFile } from "../../package-file";

export const YNAB: PackageFile = {
  title: "YNAB",
  packages: ["ynab"],
  checkedWith: { ynab: "4.1.0" },
  rows: [
    { does: "harmless", calls: ["^{API,api}", "utils.{convert*,getCurrent*}"] },
    { does: "read", calls: ["get*"] },
    { does: "destructive", calls: ["delete*"] },
    { does: "write", calls: ["{create*,update*,bulkCreate*,import*}"] },
  ],
};
