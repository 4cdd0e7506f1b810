import type { PackageFile } from "../../package-file";

export const CONTENTFUL: PackageFile = {
  title: "Contentful",
  packages: ["contentful", "contentful-management"],
  checkedWith: { contentful: "11.12.10", "contentful-management": "12.18.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^createClient",
        "{getEntryFromData,getAssetFromData,parseEntries,toPlainObject}",
        "is{Published,Updated,Draft,Archived}",
      ],
    },
    { does: "http-verb", calls: ["raw.{get,post,put,patch,delete}"] },
    { does: "read", calls: ["get*", "entry.references", "createClient.sync"] },
    { does: "destructive", calls: ["delete*"] },
    { does: "write", calls: ["{create*,update*,upsert*,patch,publish*,unpublish*,archive*,unarchive*,process*}"] },
  ],
};
