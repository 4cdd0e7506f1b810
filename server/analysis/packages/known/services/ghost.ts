import type { PackageFile } from "../../package-file";

/** The admin client ships no type declarations to check the names against. */
export const GHOST: PackageFile = {
  title: "Ghost",
  packages: ["@tryghost/admin-api", "@tryghost/content-api"],
  rows: [
    { does: "harmless", calls: ["^default"] },
    { does: "read", calls: ["^default.*.{browse,read}"] },
    { does: "destructive", calls: ["^default.*.delete"] },
    { does: "write", calls: ["^default.*.{add,edit,upload,activate}"] },
  ],
};
