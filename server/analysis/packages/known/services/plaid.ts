import type { PackageFile } from "../../package-file";

export const PLAID: PackageFile = {
  title: "Plaid",
  packages: ["plaid"],
  checkedWith: { plaid: "47.0.0" },
  rows: [
    { does: "harmless", calls: ["^{Configuration,PlaidApi}"] },
    // Every request is a POST, and the verb ends the name.
    { does: "read", calls: ["PlaidApi.{*Get,*GetById,*List,*Search,transactionsSync,*EventSync}"] },
    { does: "destructive", calls: ["PlaidApi.*Remove"] },
    { does: "write", calls: ["PlaidApi.{transfer*Create,payment*Create,*Update,*Cancel,*Execute,*Reverse}"] },
  ],
};
