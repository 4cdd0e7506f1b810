import type { PackageFile } from "../../package-file";

export const MICROSOFT_GRAPH: PackageFile = {
  title: "Microsoft Graph",
  packages: ["@microsoft/microsoft-graph-client"],
  checkedWith: { "@microsoft/microsoft-graph-client": "3.0.7" },
  rows: [
    {
      does: "harmless",
      calls: [
        "Client.{init,initWithMiddleware}",
        "Client.init.<item>",
        "^{TokenCredentialAuthenticationProvider,PageIterator}",
        "api",
        "api.**.{select,expand,filter,search,orderby,top,skip,skipToken,count,query,version,header,headers,option}",
        "api.**.{options,responseType}",
      ],
    },
    { does: "read", calls: ["api.**.{get,getStream}", "PageIterator.{iterate,resume}"] },
    { does: "destructive", calls: ["api.**.{delete,del}"] },
    { does: "write", calls: ["api.**.{put,putStream,patch,update}"] },
    // Some searches and lookups are sent as a POST too.
    { does: "may-write", summary: "sends a POST request to Microsoft Graph", calls: ["api.**.{post,create}"] },
  ],
};
