import type { PackageFile } from "../../package-file";

export const COHERE: PackageFile = {
  title: "Cohere",
  packages: ["cohere-ai"],
  checkedWith: { "cohere-ai": "8.1.0" },
  rows: [
    { does: "harmless", calls: ["^{CohereClient,CohereClientV2}"] },
    // A model's answer is computed, and changes nothing.
    {
      does: "read",
      calls: [
        "{chat,chatStream,generate,generateStream,embed,rerank,classify,summarize,tokenize,detokenize,checkApiKey}",
        "models.{get,list}",
      ],
    },
  ],
};
