import type { PackageFile } from "../../package-file";

export const zod: PackageFile = {
  title: "zod",
  packages: ["zod"],
  rows: [
    { does: "parses-by-schema", calls: ["*.{parse,safeParse,parseAsync,safeParseAsync}"] },
    // A refinement runs when the schema parses.
    { does: "builds-schema", calls: ["**"], isPure: true },
  ],
};
