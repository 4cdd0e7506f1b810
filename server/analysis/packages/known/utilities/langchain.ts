import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

const TOOLS = "{tool,DynamicTool,DynamicStructuredTool,StructuredTool,Tool}";

export const LANGCHAIN: PackageFile = {
  title: "LangChain",
  packages: ["@langchain/core", "langchain", "@langchain/classic", "@langchain/textsplitters"],
  checkedWith: { "@langchain/core": "1.5.1", "@langchain/textsplitters": "1.0.2" },
  rows: [
    { does: "keeps-callback", calls: [`^${TOOLS}`, "^RunnableLambda.from"] },
    {
      does: "runs-wrapped",
      keys: ["func", "_call"],
      calls: [`^${TOOLS}.{invoke,call,func}`, "^RunnableLambda.from.invoke"],
    },
    {
      does: "harmless",
      calls: [
        "^{*Message,Document,MessagesPlaceholder,*PromptTemplate,*OutputParser,*TextSplitter,*Exception}",
        "^*PromptTemplate.{fromTemplate,fromMessages}",
        `^*PromptTemplate.{fromTemplate,fromMessages}.${anyOf("format formatMessages invoke partial pipe")}`,
        "^*PromptTemplate.format",
        "^*OutputParser.**.{fromZodSchema,parse,getFormatInstructions}",
        "^*TextSplitter.**.{fromLanguage,splitText,splitDocuments,createDocuments}",
        "^{getEnvironmentVariable,convertToOpenAITool,convertToOpenAIFunction,toJsonSchema}",
        // Callbacks trace a run, and are no part of its work.
        "^{parseCallbackConfigArg,ensureConfig,mergeConfigs,patchConfig,getCallbackManagerForConfig,CallbackManager}",
        "^{CallbackManager,getCallbackManagerForConfig}.**.{configure,fromHandlers,getChild,copy,add*,handle*}",
      ],
    },
  ],
};
