import type { PackageFile } from "../../package-file";

export const GOOGLE_CLOUD_STORAGE: PackageFile = {
  title: "Google Cloud Storage",
  packages: ["@google-cloud/storage"],
  checkedWith: { "@google-cloud/storage": "7.22.0" },
  rows: [
    { does: "read", calls: ["download"], writesWith: { options: ["destination"], of: "call" } },
    {
      does: "harmless",
      calls: ["^Storage", "{bucket,file}", "file.{publicUrl,getSignedUrl}", "create{Read,Write}Stream.**.{on,once}"],
    },
    // `get` is left out, since its `autoCreate` option makes what is missing.
    {
      does: "read",
      calls: [
        "{getBuckets,getFiles,getFilesStream,getMetadata,exists,download,createReadStream,isPublic}",
        "iam.getPolicy",
      ],
    },
    { does: "destructive", calls: ["{delete,deleteFiles}"] },
    {
      does: "write",
      calls: [
        "{createBucket,upload,save,createWriteStream,createResumableUpload,move,rename,combine,makePublic}",
        "{makePrivate,setMetadata,setStorageClass,addLifecycleRule,setCorsConfiguration}",
        "bucket.create",
        "{file,<item>}.copy",
        "iam.setPolicy",
      ],
    },
  ],
};
