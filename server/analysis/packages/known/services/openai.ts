import type { PackageFile } from "../../package-file";

export const OPENAI: PackageFile = {
  title: "OpenAI",
  packages: ["openai", "groq-sdk"],
  checkedWith: { openai: "6.49.0", "groq-sdk": "1.6.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{default,OpenAI,AzureOpenAI,Groq,toFile,zod*}",
        "withOptions",
        "{withResponse,asResponse,hasNextPage,getPaginatedItems,toReadableStream}",
        "{stream,runTools}.**.{on,done,abort,final*}",
        "{speech,files}.{create,content}.{arrayBuffer,text}",
      ],
    },
    // A model's answer is computed, and changes nothing.
    {
      does: "read",
      calls: [
        "{completions,responses}.{create,parse,stream}",
        "completions.runTools",
        "{embeddings,moderations,speech,transcriptions,translations}.create",
        "images.{generate,edit,createVariation}",
        "*.{retrieve,list*}",
        "files.{content,waitForProcessing}",
        "runs.poll",
        "usage.*",
        "inputTokens.count",
        "vectorStores.search",
        "{getNextPage,iterPages}",
      ],
    },
    { does: "destructive", calls: ["*.del*"] },
    {
      does: "write",
      calls: [
        "*.{create*,update,cancel,upload*,submitToolOutputs*}",
        "runs.stream",
        "jobs.{pause,resume}",
        "uploads.complete",
      ],
    },
  ],
};
