import type { PackageFile } from "../../package-file";

export const MINIO: PackageFile = {
  title: "MinIO",
  packages: ["minio"],
  checkedWith: { minio: "8.0.7" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^Client",
        "Client.{setRequestOptions,setAppInfo,setCredentialsProvider}",
        "{list*,getObject,getPartialObject}.**.{on,once}",
      ],
    },
    { does: "read", calls: ["Client.{get*,list*,bucketExists,statObject,selectObjectContent,presignedGetObject}"] },
    { does: "destructive", calls: ["Client.remove{Bucket,Object,Objects,IncompleteUpload}"] },
    {
      does: "write",
      calls: ["Client.{makeBucket,putObject*,fPutObject,copyObject,composeObject,setBucket*,setObject*,remove*}"],
    },
  ],
};
