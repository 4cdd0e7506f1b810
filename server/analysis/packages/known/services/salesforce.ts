import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const SALESFORCE: PackageFile = {
  title: "Salesforce",
  packages: ["jsforce"],
  checkedWith: { jsforce: "3.10.16" },
  rows: [
    { does: "harmless", calls: ["^{Connection,OAuth2}", "{sobject,record,getAuthorizationUrl}"] },
    signingIn(["{login,loginByOAuth2,loginBySoap,authorize,refreshToken,requestToken}"]),
    { does: "http-request", calls: ["{Connection,tooling}.request"] },
    {
      does: "destructive",
      calls: ["{destroy*,del,deleteBulk,deleteHardBulk}", "{Connection,sobject,record,metadata,tooling}.delete"],
    },
    {
      does: "write",
      calls: [
        "{Connection,sobject,record,metadata,tooling}.{create*,insert*,update,updateBulk,upsert*,rename,deploy*}",
        "{query,find,findOne,select}.**.update",
      ],
    },
    { does: "may-write", calls: ["executeAnonymous"] },
    {
      does: "read",
      calls: [
        "{query,queryMore,search,describe*,identity,limits,recent,find,findOne,select,count}",
        "{Connection,sobject,record,tooling}.retrieve",
        "metadata.{read,list}",
        "{query,find,findOne,select}.**.{where,limit,skip,offset,sort,include,maxFetch,autoFetch,execute,exec,run}",
      ],
    },
  ],
};
