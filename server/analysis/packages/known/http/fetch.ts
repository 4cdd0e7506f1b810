import type { PackageFile } from "../../package-file";

const ON_A_RESPONSE = ["{headers,body}.*.**", "*.{blob,buffer,arrayBuffer,bytes,formData,clone}"];

/** Packages that offer `fetch`, or a call of the same form. */
export const fetchLike: PackageFile = {
  title: "an HTTP server",
  packages: ["node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch", "undici", "ofetch", "gaxios"],
  checkedWith: { "node-fetch": "3.3.2", undici: "6.22.0", ofetch: "1.5.1", gaxios: "7.1.1" },
  rows: [
    { does: "harmless", calls: [...ON_A_RESPONSE, "^{Request,Response,Headers,FormData,Blob,File,*Error}.**"] },
    { does: "harmless", calls: ["^{Client,Pool,*Agent,Gaxios,*GlobalDispatcher}", "{create,close,destroy}"] },
    {
      does: "http-request",
      calls: ["^{default,ofetch,$fetch}", "{fetch,request,stream,pipeline,raw}", "create.<call>"],
    },
  ],
};
