import type { PackageFile } from "../../package-file";

export const OLLAMA: PackageFile = {
  title: "Ollama",
  packages: ["ollama"],
  checkedWith: { ollama: "0.6.4" },
  rows: [
    { does: "harmless", calls: ["^Ollama", "{abort,encodeImage}"] },
    // A model's answer is computed, and changes nothing.
    { does: "read", calls: ["{chat,generate,embed,embeddings,list,show,ps,version,webSearch,webFetch}"] },
    { does: "destructive", calls: ["^delete", "^Ollama.delete"] },
    { does: "write", calls: ["^{create,pull,push,copy}", "^Ollama.{create,pull,push,copy}"] },
  ],
};
