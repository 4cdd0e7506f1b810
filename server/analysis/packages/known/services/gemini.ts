import type { PackageFile } from "../../package-file";

export const GEMINI: PackageFile = {
  title: "Gemini",
  packages: ["@google/genai", "@google/generative-ai"],
  checkedWith: { "@google/genai": "2.32.0", "@google/generative-ai": "0.24.1" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{GoogleGenAI,GoogleGenerativeAI,createUserContent,createModelContent,createPartFrom*}",
        "{getGenerativeModel,startChat,getHistory}",
        "chats.create",
        "response.{text,functionCalls}",
        "stream.<item>.text",
      ],
    },
    // A model's answer is computed, and changes nothing.
    {
      does: "read",
      calls: [
        "{generateContent,generateContentStream,generateImages,embedContent,batchEmbedContents,countTokens}",
        "{computeTokens,sendMessage,sendMessageStream}",
        "*.{get,list}",
        "{getFile,listFiles}",
      ],
    },
    { does: "destructive", calls: ["*.{delete,deleteFile}"] },
    { does: "write", calls: ["*.{create*,update,upload*,cancel,tune}"] },
  ],
};
