import type { PackageFile } from "../../package-file";

export const GITLAB: PackageFile = {
  title: "GitLab",
  packages: ["@gitbeaker/*"],
  checkedWith: { "@gitbeaker/rest": "43.8.0" },
  rows: [
    { does: "harmless", calls: ["^*"] },
    // It sends a POST, which fires the hook.
    { does: "write", calls: ["SystemHooks.show"] },
    { does: "read", calls: ["*.{all*,show*,search}", "Repositories.compare"] },
    { does: "destructive", calls: ["*.remove*"] },
    {
      does: "write",
      calls: [
        "*.{create*,edit*,add*,merge,accept,approve,unapprove,rebase,retry,cancel*,play,fork,archive,unarchive}",
        "*.{protect,unprotect,cherryPick,revert}",
      ],
    },
  ],
};
