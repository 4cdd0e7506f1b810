import type { PackageFile } from "../../package-file";

/** Tools that grew inside a Next.js app read the request's cookies and headers. */
export const NEXT: PackageFile = {
  title: "Next.js",
  packages: ["next"],
  rows: [
    { does: "harmless", calls: ["^{cookies,headers}", "^{cookies,headers}.{get,getAll,has,set}", "^NextResponse.**"] },
  ],
};
