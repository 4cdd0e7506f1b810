import type { Contract } from "../../../schemas/lock";
import { pendingOf } from "../../model/contracts/provider-status";
import { currentContract, nameOfProvider } from "../../model/contracts/providers";
import { toolFaults } from "../../model/contracts/tool-faults";
import type { Rule } from "../support/rule";
import { EXAMPLE_CONTRACT, EXAMPLE_SERVER, forProviders, lockWith } from "../support/synced";

const CLASHING: Contract = { tools: [{ name: "find.contact" }, ...EXAMPLE_CONTRACT.tools] };

const { agent, plugin } = forProviders((provider) => {
  const contract = pendingOf(provider)?.contract ?? currentContract(provider);
  const advice = `Change the ${provider.kind}, then sync again.`;
  return (contract ? toolFaults(provider, contract) : []).map((fault) => ({
    at: nameOfProvider(provider).at,
    message: `${fault} ${advice}`,
  }));
});

export const refusedTool: Rule = {
  code: "refused-tool",
  severity: "warning",
  summary: "The last sync found a tool whose name or input schema the model API refuses.",
  explanation:
    "Ravel forwards such a tool as it is. By public reports, the model API then refuses every request of that agent, not only calls to the tool. It refuses two tools with one name (Ravel turns each character other than a letter, a digit, `_` or `-` into `_`), a name that is too long, `anyOf`, `oneOf` or `allOf` at the root of an input schema, a parameter name outside `^[a-zA-Z0-9_.-]{1,64}$`, and a schema that is not valid JSON Schema 2020-12. Fix or update the server or plugin, or configure it to leave the tool out, then sync again.",
  example: { bad: { ...EXAMPLE_SERVER, ...lockWith(CLASHING) }, good: lockWith(EXAMPLE_CONTRACT) },
  agent,
  plugin,
};
