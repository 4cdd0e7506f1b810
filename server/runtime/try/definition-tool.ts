import { didYouMean, nearMiss, quote } from "../../base/wording";
import { definitionRuling, toolWithAlias } from "../../model/calls/definition-ruling";
import { declaredSafety } from "../../model/access/servers";
import type { DefinitionProvider } from "../../model/contracts/providers";
import { verdictBehind } from "../../model/servers/server-verdicts";
import { onServer } from "./call";
import type { CallContext } from "./context";
import { whyItMayWrite } from "./judge";
import { serverContract, type TriedTool } from "./tried-tool";

/** Finds a tool of an `mcp_server` definition by its name on the server, or by its alias. */
export async function findDefinitionTool(
  provider: DefinitionProvider,
  asked: string,
  context: CallContext,
): Promise<TriedTool> {
  const { definition, id } = provider;
  if (definition.kind !== "mcp_server")
    throw new Error(`${quote(id)} is no "mcp_server" definition, so only a RevoEngine instance can run it.`);
  const name = toolWithAlias(definition, asked);
  const ruling = definitionRuling(definition, name);
  const { contract: listed, warnings = [] } = ruling.policy === "deny" ? {} : await serverContract(provider, context);
  const contract = listed?.tools.find((tool) => tool.name === name);
  if (listed && !contract) {
    const names = listed.tools.map((tool) => tool.name);
    throw new Error(`${quote(id)} has no tool named ${quote(name)}.${didYouMean(nearMiss(name, names))}`);
  }
  const safety = declaredSafety(definition, name);
  return {
    identity: { tool: name, call: name, definition: id, ...ruling },
    safety,
    contract,
    warnings,
    confirmation: whyItMayWrite(
      { name, safety, contract },
      () => verdictBehind(provider.project, definition, name)?.effects,
    ),
    callee: onServer(provider, name, context),
  };
}
