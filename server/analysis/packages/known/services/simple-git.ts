import type { PackageFile } from "../../package-file";

export const SIMPLE_GIT: PackageFile = {
  title: "a git repository",
  packages: ["simple-git"],
  checkedWith: { "simple-git": "4.3.0" },
  rows: [
    { does: "harmless", calls: ["^{default,simpleGit}", "{cwd,env,outputHandler}", "status.isClean"] },
    { does: "subprocess", program: "git", calls: ["raw"] },
    {
      does: "read",
      calls: [
        "{status,log,diff,diffSummary,show,showBuffer,revparse,branchLocal,tags,getRemotes,listRemote,listConfig}",
        "{getConfig,stashList,checkIsRepo,checkIgnore,catFile,grep,firstCommit,countObjects,version}",
      ],
    },
    // Each of these lists or changes, depending on its arguments.
    ...["branch", "tag", "remote", "stash"].map((name) => ({
      does: "subprocess" as const,
      program: `git ${name}`,
      calls: [name],
    })),
    { does: "may-write", calls: ["subModule"] },
    { does: "destructive", calls: ["{clean,rm,rmKeepLocal,deleteLocalBranch,deleteLocalBranches}"] },
    {
      does: "write",
      calls: [
        "{add,commit,pull,fetch,clone,mirror,init,checkout*,merge,mergeFromTo,rebase,reset,revert,mv,applyPatch}",
        "{addTag,addAnnotatedTag,addRemote,removeRemote,addConfig,pushTags,submodule*}",
        "^*.push",
        "{cwd,env,add,commit}.push",
      ],
    },
  ],
};
