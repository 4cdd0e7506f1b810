import type { PackageFile } from "../../package-file";

export const WEBDAV: PackageFile = {
  title: "a WebDAV server",
  packages: ["webdav"],
  checkedWith: { webdav: "5.11.0" },
  rows: [
    { does: "harmless", calls: ["^createClient", "{getHeaders,setHeaders,getFileDownloadLink}"] },
    {
      does: "read",
      calls: [
        "createClient.{exists,stat,search,getDirectoryContents,getFileContents,getQuota,getDAVCompliance,createReadStream}",
      ],
    },
    { does: "destructive", calls: ["deleteFile"] },
    {
      does: "write",
      calls: [
        "{copyFile,moveFile,createDirectory,createWriteStream,putFileContents,partialUpdateFileContents,lock,unlock}",
      ],
    },
  ],
};
