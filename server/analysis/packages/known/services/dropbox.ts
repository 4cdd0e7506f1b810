import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const DROPBOX: PackageFile = {
  title: "Dropbox",
  packages: ["dropbox"],
  checkedWith: { dropbox: "10.34.0" },
  rows: [
    { does: "harmless", calls: ["^{Dropbox,DropboxAuth}", "set{AccessToken,RefreshToken,ClientId,ClientSecret}"] },
    signingIn(["{checkAndRefreshAccessToken,refreshAccessToken,getAccessTokenFromCode}"]),
    // Whoever has the link can upload.
    { does: "unread", calls: ["filesGetTemporaryUploadLink"] },
    {
      does: "read",
      calls: [
        "files{Get*,List*,Search*,Download*,Export,TagsGet}",
        "sharing{Get*,List*,Check*}",
        "usersGet*",
        "*Batch{Check,CheckV2}",
      ],
    },
    { does: "destructive", calls: ["files{Delete*,PermanentlyDelete}"] },
    {
      does: "write",
      calls: [
        "files{Upload*,Create*,Move*,Copy,CopyV2,CopyBatch*,Restore,SaveUrl}",
        "sharing{Add*,Create*,Modify*,Remove*,Revoke*,Share*,Unshare*,Update*}",
      ],
    },
  ],
};
