import type { PackageFile } from "../../package-file";

export const ANTHROPIC: PackageFile = {
  title: "Anthropic",
  packages: ["@anthropic-ai/sdk", "@anthropic-ai/bedrock-sdk", "@anthropic-ai/vertex-sdk"],
  checkedWith: { "@anthropic-ai/sdk": "1.25.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{default,Anthropic*,toFile}",
        "withOptions",
        "{withResponse,asResponse,hasNextPage,getPaginatedItems,toReadableStream}",
        "messages.stream.**.{on,done,abort,final*}",
      ],
    },
    // A model's answer is computed, and changes nothing.
    {
      does: "read",
      calls: [
        "messages.{create,parse,stream,countTokens}",
        "*.{retrieve*,list}",
        "batches.results",
        "files.download",
        "{getNextPage,iterPages}",
      ],
    },
    { does: "destructive", calls: ["*.delete"] },
    { does: "write", calls: ["*.{create,update,cancel,upload,archive}"] },
  ],
};
