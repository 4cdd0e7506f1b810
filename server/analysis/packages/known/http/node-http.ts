import type { PackageFile } from "../../package-file";

export const nodeHttp: PackageFile = {
  title: "an HTTP server",
  packages: ["http", "https", "follow-redirects"],
  rows: [
    { does: "http-request", calls: ["^{request,get}", "^{http,https}.{request,get}"] },
    { does: "harmless", calls: ["^{request,get,Agent,createServer}.**", "^{http,https}.{request,get}.**"] },
  ],
};
