import type { PackageFile } from "../../package-file";

export const ALGOLIA: PackageFile = {
  title: "Algolia",
  packages: ["algoliasearch"],
  checkedWith: { algoliasearch: "5.67.0" },
  rows: [
    { does: "harmless", calls: ["^{algoliasearch,liteClient}"] },
    { does: "read", calls: ["{get*,list*,search*,browse*,waitFor*,indexExists,customGet}"] },
    { does: "destructive", calls: ["{delete*,clearObjects,clearRules,clearSynonyms,replaceAllObjects}"] },
    { does: "write", calls: ["{save*,partialUpdate*,addOrUpdateObject,addApiKey,setSettings,operationIndex}"] },
  ],
};
