import type { Contract } from "../../../schemas/lock";
import { invisibilityOf } from "../../model/contracts/invisibility";
import { currentRun, pendingOf } from "../../model/contracts/provider-status";
import { currentContract, nameOfProvider } from "../../model/contracts/providers";
import type { Rule } from "../support/rule";
import { EXAMPLE_CONTRACT, EXAMPLE_SERVER, forProviders, lockWith } from "../support/synced";

const WHOLE: Contract = { tools: [...EXAMPLE_CONTRACT.tools, { name: "list_deals" }] };

export const invisibleTool: Rule = {
  code: "invisible-tool",
  severity: "warning",
  summary: "A server has tools that Ravel's MCP client will not see.",
  explanation:
    'Ravel reads only the first page of a tool list. It gets no tools at all, while still showing the server as connected, if that page has `"nextCursor": null` or one malformed tool, or if the server does not declare the `tools` capability. It does not connect to a server that takes over 30 seconds, unless `MCP_TIMEOUT` allows more. Fix or configure the server, then sync again.',
  example: {
    bad: { ...EXAMPLE_SERVER, ...lockWith({ ...WHOLE, invisible: ["list_deals"], invisibleBecause: "paged" }) },
    good: lockWith(WHOLE),
  },
  agent: forProviders((provider) => {
    const contract = pendingOf(provider)?.contract ?? currentContract(provider);
    const message = contract && invisibilityOf(contract, currentRun(provider, "sync"));
    return message === undefined ? [] : [{ at: nameOfProvider(provider).at, message }];
  }).agent,
};
