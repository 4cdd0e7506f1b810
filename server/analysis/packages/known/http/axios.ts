import type { PackageFile } from "../../package-file";

export const axios: PackageFile = {
  title: "an HTTP server",
  packages: ["axios", "redaxios"],
  checkedWith: { axios: "1.13.2" },
  rows: [
    { does: "keeps-callback", calls: ["interceptors.*.use"] },
    { does: "harmless", calls: ["headers.**", "{AxiosError,AxiosHeaders,CancelToken}.**", "data.{on,pipe,destroy}"] },
    { does: "harmless", calls: ["^{create,Axios}", "{isAxiosError,isCancel,getUri,eject,toFormData,all,spread}"] },
    { does: "http-request", calls: ["^default", "^create.<call>", "request"] },
    { does: "http-verb", calls: ["{get,head,options,delete,post,put,patch,postForm,putForm,patchForm}"] },
  ],
};
