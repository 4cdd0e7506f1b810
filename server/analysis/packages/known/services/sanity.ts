import type { PackageFile } from "../../package-file";

export const SANITY: PackageFile = {
  title: "Sanity",
  packages: ["@sanity/client"],
  checkedWith: { "@sanity/client": "7.28.0" },
  rows: [
    { does: "write", calls: ["agent.action.{patch,generate,transform,translate}"] },
    {
      does: "harmless",
      calls: ["^{default,createClient,SanityClient}", "{withConfig,config,clone,getUrl,getDataUrl}"],
    },
    { does: "write", calls: ["{patch,transaction}.**.commit"] },
    // A patch or a transaction sends nothing before its commit.
    {
      does: "harmless",
      calls: [
        "{patch,transaction}",
        "{patch,transaction}.**.{set,setIfMissing,unset,inc,dec,insert,append,prepend,ifRevisionId,create*,delete}",
      ],
    },
    {
      does: "read",
      calls: [
        "{fetch,getDocument,getDocuments,documentsExists}",
        "{datasets,projects}.list",
        "{projects,users}.getById",
        "releases.{get,fetchDocuments}",
      ],
    },
    { does: "destructive", calls: ["{delete,discardVersion}"] },
    {
      does: "write",
      calls: [
        "{create*,mutate,replaceVersion,unpublishVersion}",
        "assets.upload",
        "releases.{edit,publish,archive,unarchive,schedule,unschedule}",
      ],
    },
  ],
};
