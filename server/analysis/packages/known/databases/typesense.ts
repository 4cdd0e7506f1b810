import type { PackageFile } from "../../package-file";

export const TYPESENSE: PackageFile = {
  title: "Typesense",
  packages: ["typesense"],
  checkedWith: { typesense: "3.1.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{Client,SearchClient}",
        "{collections,documents,aliases,keys,overrides,synonyms,generateScopedSearchKey}",
      ],
    },
    { does: "read", calls: ["{retrieve,exists}", "documents.{search,export,exportStream}", "multiSearch.perform"] },
    { does: "destructive", calls: ["{collections,documents,aliases,keys,overrides,synonyms}.delete"] },
    { does: "write", calls: ["{create,createMany,upsert,update,emplace,import,importStream}"] },
  ],
};
