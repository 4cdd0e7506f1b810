import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

export const AI: PackageFile = {
  title: "a model",
  packages: ["ai", "@ai-sdk/provider-utils"],
  checkedWith: { ai: "6.0.347" },
  rows: [
    { does: "returns-argument", calls: ["^{tool,dynamicTool,zodSchema}"] },
    {
      does: "read",
      summary: "asks a model",
      calls: [`^${anyOf("generateText streamText generateObject streamObject embed embedMany rerank generateImage")}`],
    },
    {
      does: "harmless",
      calls: [
        `^${anyOf(`jsonSchema asSchema stepCountIs hasToolCall generateId createIdGenerator cosineSimilarity smoothStream
          convertToModelMessages wrapLanguageModel extractReasoningMiddleware customProvider createProviderRegistry
          createGateway gateway ToolLoopAgent`)}`,
        "^Output.*",
        "^*Error",
        "^*Error.isInstance",
        "^{streamText,streamObject}.{consumeStream,to*Stream,to*StreamResponse}",
      ],
    },
  ],
};
