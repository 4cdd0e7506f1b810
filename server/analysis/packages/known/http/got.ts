import type { PackageFile } from "../../package-file";

/** ky shares got's way of calling. */
export const got: PackageFile = {
  title: "an HTTP server",
  packages: ["got", "ky", "got-scraping"],
  checkedWith: { got: "14.6.5", ky: "1.14.1", "got-scraping": "4.1.2" },
  rows: [
    { does: "harmless", calls: ["{create,extend,*Error,blob,buffer,arrayBuffer,formData,on,pipe}", "headers.*"] },
    {
      does: "http-request",
      calls: ["^{default,got,gotScraping}", "{create,extend}.<call>", "{stream,paginate}", "paginate.{all,each}"],
    },
    { does: "http-verb", calls: ["{get,head,delete,post,put,patch}"] },
  ],
};
