import type { PackageFile } from "../../package-file";

export const AWS: PackageFile = {
  title: "AWS",
  packages: ["@aws-sdk/*", "aws-sdk"],
  checkedWith: {
    "@aws-sdk/client-s3": "3.1194.0",
    "@aws-sdk/client-dynamodb": "3.1189.0",
    "@aws-sdk/client-sqs": "3.1193.0",
    "@aws-sdk/client-lambda": "3.1184.0",
    "@aws-sdk/lib-dynamodb": "3.1186.0",
    "@aws-sdk/lib-storage": "3.1193.0",
    "@aws-sdk/s3-request-presigner": "3.1184.0",
    "@aws-sdk/credential-providers": "3.1197.0",
    "aws-sdk": "2.1693.0",
  },
  rows: [
    { does: "command-object", calls: ["^*.send", "^*.from.send"] },
    {
      does: "harmless",
      calls: [
        "^*Client",
        "^from*",
        "^{marshall,unmarshall,defaultProvider}",
        "^DynamoDBDocument{,Client}.from",
        "^*.destroy",
        "config.{update,region,credentials}",
        "^{getSignedUrl,createPresignedPost}",
        "S3.{getSignedUrl,getSignedUrlPromise,createPresignedPost}",
        "Converter.{marshall,unmarshall}",
        "transformTo{String,ByteArray,WebStream}",
        "^*.**.{promise,createReadStream,eachPage}",
        "Upload.on",
      ],
    },
    // These read by their names, but may make a user, send a code, or take a message or a task from others.
    {
      does: "may-write",
      calls: [
        "^{GetId,GetOpenIdTokenForDeveloperIdentity,GetClusterCredentials*,GetUserAttributeVerificationCode}Command",
        "^{GetActivityTask,ReceiveMessage}Command",
        "^*.{getId,getOpenIdTokenForDeveloperIdentity,getClusterCredentials*,getUserAttributeVerificationCode}",
        "^*.{getActivityTask,receiveMessage}",
      ],
    },
    {
      does: "read",
      calls: [
        "^{Get,List,Describe,Head,Query,Scan,Search,Lookup,BatchGet,TransactGet,AdminGet,AdminList}*Command",
        "^*.{get,list,describe,head,query,scan,search,lookup,batchGet,transactGet,adminGet,adminList}*",
        "{from,DocumentClient}.{get,query,scan,batchGet,transactGet}",
        "^paginate{Get,List,Describe,Query,Scan,Search,Lookup,Filter}*",
        "^waitUntil*",
        "^*.waitFor",
        "^from*.<call>",
        "^{SelectObjectContent,FilterLogEvents,StartQuery,AssumeRole*,Encrypt,Decrypt,Converse*,InvokeModel*}Command",
        "^RetrieveCommand",
        "^*.{selectObjectContent,filterLogEvents,startQuery,assumeRole*,encrypt,decrypt,converse*,invokeModel*}",
        "^*.retrieve",
      ],
    },
    { does: "sql", calls: ["^ExecuteStatementCommand", "^*.executeStatement"] },
    {
      does: "may-write",
      calls: [
        "^{Invoke*,*Execute*,StartQueryExecution}Command",
        "^*.{invoke*,execute*,batchExecute*,startQueryExecution}",
      ],
    },
    {
      does: "destructive",
      calls: [
        "^{Delete,BatchDelete,AdminDelete,Terminate,Purge}*Command",
        "^*.{delete,batchDelete,adminDelete,terminate,purge}*",
        "{from,DocumentClient}.delete",
      ],
    },
    {
      does: "write",
      calls: [
        "^{Put,Create,Update,Send,Publish,Copy,Upload,Start,Stop,Run,Reboot,Restore,Modify,Set,Add,Remove}*Command",
        "^{Attach,Detach,Tag,Untag,Enable,Disable,Register,Deregister,Associate,Disassociate,Authorize}*Command",
        "^{Revoke,Cancel,Abort,Complete,Change,Rotate,Subscribe,Unsubscribe,BatchWrite,TransactWrite}*Command",
        "^*.{put,create,update,send,publish,copy,upload,start,stop,run,reboot,restore,modify,set,add,remove,attach}*",
        "^*.{detach,tag,untag,enable,disable,register,deregister,associate,disassociate,authorize,revoke,cancel}*",
        "^*.{abort,complete,change,rotate,subscribe,unsubscribe,batchWrite,transactWrite}*",
        "{from,DocumentClient}.{put,update,batchWrite,transactWrite}",
        "Upload.done",
      ],
    },
  ],
};
