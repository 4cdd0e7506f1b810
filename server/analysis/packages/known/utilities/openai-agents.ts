import type { PackageFile } from "../../package-file";

export const OPENAI_AGENTS: PackageFile = {
  title: "an OpenAI agent",
  packages: ["@openai/agents", "@openai/agents-core", "@openai/agents-realtime"],
  checkedWith: { "@openai/agents": "0.20.0" },
  rows: [
    { does: "keeps-callback", calls: ["^tool"] },
    { does: "runs-wrapped", keys: ["execute"], calls: ["^tool.invoke"] },
    // An agent runs whichever of its tools the model picks.
    { does: "unread", calls: ["^run", "^Runner.run"] },
    { does: "runs-callback", calls: ["^withTrace"] },
    { does: "harmless", calls: ["^{Agent,Runner,RunContext,handoff,user,system,assistant,setDefault*,setTracing*}"] },
  ],
};
