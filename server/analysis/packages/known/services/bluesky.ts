import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const BLUESKY: PackageFile = {
  title: "Bluesky",
  packages: ["@atproto/api"],
  checkedWith: { "@atproto/api": "0.19.19" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{Agent,AtpAgent,BskyAgent,CredentialSession,RichText,AtUri}",
        "RichText.{segments,insert,delete,detectFacetsWithoutResolution}",
        "withProxy",
      ],
    },
    signingIn(["{login,resumeSession,refreshSession}"]),
    // It saves the preferences again when it finds them in an older form.
    { does: "unread", calls: ["^*Agent.getPreferences"] },
    // It starts the conversation if there is none.
    { does: "write", calls: ["getConvoForMembers"] },
    { does: "read", calls: ["{get*,list*,search*,describe*,resolveHandle}", "RichText.detectFacets"] },
    { does: "destructive", calls: ["{deletePost,deleteRecord}"] },
    {
      does: "write",
      calls: [
        "^*Agent.{post,like,repost,follow,mute,unmute,deleteLike,deleteRepost,deleteFollow,upsertProfile}",
        "{createRecord,putRecord,applyWrites,uploadBlob,sendMessage,updateSeen*}",
      ],
    },
  ],
};
