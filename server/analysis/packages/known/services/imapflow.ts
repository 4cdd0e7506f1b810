import type { PackageFile } from "../../package-file";

export const IMAPFLOW: PackageFile = {
  title: "a mailbox",
  packages: ["imapflow"],
  checkedWith: { imapflow: "2.10.2" },
  rows: [
    {
      does: "harmless",
      calls: ["^ImapFlow", "ImapFlow.{connect,logout,close,noop,on,once,off}", "getMailboxLock.release"],
    },
    // It fetches with PEEK, so a message stays unseen.
    {
      does: "read",
      calls: ["ImapFlow.{getMailboxLock,mailboxOpen,list,listTree,status,getQuota,search,fetch*,download*}"],
    },
    { does: "destructive", calls: ["{messageDelete,mailboxDelete}"] },
    {
      does: "write",
      calls: [
        "ImapFlow.{append,messageFlags*,messageCopy,messageMove,setFlagColor}",
        "mailbox{Create,Rename,Subscribe,Unsubscribe}",
      ],
    },
  ],
};
