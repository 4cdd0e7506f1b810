/** All that changes for one RevoEngine definition. */
import { isDeepStrictEqual } from "node:util";
import { firstBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { definitionProvider } from "../../model/contracts/providers";
import { componentSourceOf } from "../../model/definitions/component";
import { ANY_TOOL, anyToolOf, type DefinitionTool, toolsOfDefinition } from "../../model/definitions/tools";
import type { Project } from "../../model/team/project";
import type { DataNode } from "../../readers/data";
import { type DefinitionDocument, fieldOf } from "../../readers/definition";
import { type AccessChange, both, type Difference, gainedAndLost, transition, type Versions } from "./change";
import { inputInJson } from "./input";
import { destinationOf, secretDifferences, serverDifferences, serverInDefinition } from "./server";
import { bearsOnCaller, hazardOf, listingDifferences, lockedProfile, toolDifferences, type ToolProfile } from "./tool";
import { unreadable } from "./unreadable";

export interface PlacedDefinition {
  readonly project: Project;
  readonly definition: DefinitionDocument;
}

type DefinitionPair = Versions<PlacedDefinition | undefined>;

export function definitionChanges(pair: DefinitionPair): AccessChange[] {
  const documents = both(pair, (placed) => placed?.definition);
  const definition = documents.after?.id?.value ?? documents.before?.id?.value;
  const faults = unreadable(documents, ({ isBroken, kind }) => !isBroken && kind !== undefined);
  const isActive = both(documents, (document) => document?.state === "active");
  if (faults.length > 0) return faults.map((fault) => ({ ...fault, definition }));
  if (!isActive.before && !isActive.after) return [];

  const own = [...dependencyDifferences(documents), ...endpointDifferences(documents), ...fieldDifferences(documents)];
  const state = stateDifference(documents);
  return [
    ...(state ? [state] : []),
    ...own.filter((difference) => bearsOnCaller(difference, isActive)),
    ...toolChanges(pair, state),
  ].map((change) => ({ ...change, definition }));
}

function stateDifference({ before, after }: Versions<DefinitionDocument | undefined>): Difference | undefined {
  const [was, is] = [before?.state ?? "not defined", after?.state ?? "not defined"];
  if (was === is) return undefined;
  const isWider = is === "active";
  const message = `The plugin is ${isWider ? (before ? "now enabled" : "new") : after ? "no longer enabled" : "gone"} ${transition(was, is)}.`;
  const { root } = after ?? before ?? {};
  const field = root?.get([was, is].includes("deleted") ? "deletedAt" : "active");
  const at = before && field?.exists ? field.at : root?.get("id").at;
  return at && { direction: isWider ? "wider" : "narrower", message, at, isInBase: !after };
}

function dependencyDifferences(documents: Versions<DefinitionDocument | undefined>): Difference[] {
  const [gained, lost] = gainedAndLost(
    both(documents, (each) => each?.dependencies ?? []),
    ({ value }) => value,
  );
  return [
    ...gained.map(({ value, at }): Difference => ({
      direction: "wider",
      message: `It now depends on ${quote(value)}, and so brings its tools.`,
      at,
    })),
    ...lost.map(({ value, at }): Difference => ({
      direction: "narrower",
      message: `It no longer depends on ${quote(value)}.`,
      at,
      isInBase: true,
    })),
  ];
}

function endpointDifferences(documents: Versions<DefinitionDocument | undefined>): Difference[] {
  const { before, after } = both(documents, (each) =>
    each?.kind === "mcp_server" ? serverInDefinition(each) : undefined,
  );
  if (before && after) return serverDifferences({ before, after });
  const server = after ?? before;
  if (!server) return [];
  const message = after ? `Its server is new. It ${destinationOf(after)}.` : "Its server is gone.";
  const arrival: Difference = {
    direction: after ? "wider" : "narrower",
    message,
    at: server.node.keyAt,
    isInBase: !after,
  };
  return [arrival, ...secretDifferences({ before, after })];
}

/** They decide which code runs, and nothing here can tell whether that does more or less. */
const PLUGIN_FIELDS = ["kind", "componentId", "componentDigest", "componentVersion"];
const TOOL_FIELDS = ["alias", "entrypoint", "inputs"];

function fieldDifferences({ before, after }: Versions<DefinitionDocument | undefined>): Difference[] {
  if (!before || !after) return [];
  const field = (key: string): Versions<DataNode> => both({ before, after }, ({ root }) => root.get(key));
  const found = PLUGIN_FIELDS.filter((key) => key !== "kind" || before.kind !== after.kind).flatMap((key) =>
    valueDifferences(key, field(key), after.root.get("id")),
  );
  const isFound = both(field("autoDiscovery"), ({ value }) => value === true);
  if (isFound.before === isFound.after) return found;
  const message = `Agents ${isFound.after ? "now" : "no longer"} find it unasked: autoDiscovery ${transition(String(isFound.before), String(isFound.after))}.`;
  return [{ direction: isFound.after ? "wider" : "narrower", message, at: field("autoDiscovery").after.at }, ...found];
}

function valueDifferences(
  key: string,
  nodes: Versions<DataNode | undefined>,
  around: Pick<DataNode, "at">,
): Difference[] {
  const { before, after } = both(nodes, (node) => node?.value);
  if (isDeepStrictEqual(before, after)) return [];
  // Fixed inputs may hold a credential.
  const isShown = typeof before !== "object" && typeof after !== "object";
  const shown = (value: unknown): string =>
    value === undefined ? "not set" : typeof value === "string" ? quote(value) : JSON.stringify(value);
  const message = `Its ${key} changed${isShown ? ` ${transition(shown(before), shown(after))}` : ""}.`;
  const at = nodes.after?.exists ? nodes.after.anchor : around.at;
  return [{ direction: "other", message, at, isUndecided: key !== "alias" }];
}

function toolChanges(pair: DefinitionPair, state: Difference | undefined): AccessChange[] {
  const lists = both(pair, (placed) => placed && toolsOfDefinition(placed.project, placed.definition));
  const listed = both(lists, (list) =>
    firstBy([...(list?.tools ?? []), ...(list?.unlisted ? [list.unlisted] : [])], ({ name }) => name),
  );
  return [...new Map([...listed.before, ...listed.after])].flatMap(([name, latest]) => {
    const toolOn = (side: keyof DefinitionPair): DefinitionTool | undefined => {
      const { unlisted, tools } = lists[side] ?? {};
      const placed = pair[side];
      if (name === ANY_TOOL) return placed?.definition.kind === "mcp_server" ? anyToolOf(placed.definition) : undefined;
      // To take a tool off the lock's list does not take it off the server.
      if (side === "after" && latest.contract && !listed.after.has(name) && placed?.definition.kind === "mcp_server")
        return anyToolOf(placed.definition);
      const mayHaveIt = unlisted && !(latest.contract && tools?.some(({ contract }) => contract));
      return listed[side].get(name) ?? (mayHaveIt ? unlisted : undefined);
    };
    const tools = { before: toolOn("before"), after: toolOn("after") };
    const isEnabled = both(tools, (tool) => tool?.isEnabled === true);
    const differences = [
      ...(isEnabled.before === isEnabled.after ? [] : [enabling(pair, tools, latest, state)]),
      ...termDifferences(pair, tools).filter((difference) => bearsOnCaller(difference, isEnabled)),
    ];
    return differences.map((difference) => ({ ...difference, tool: name, hazard: hazardOf(latest) }));
  });
}

function enabling(
  pair: DefinitionPair,
  tools: Versions<DefinitionTool | undefined>,
  latest: DefinitionTool,
  state: Difference | undefined,
): Difference {
  const { before, after } = both(tools, (tool) => (!tool ? "not available" : tool.isEnabled ? "enabled" : "disabled"));
  const approval = tools.after?.safety.approvalMode?.value ?? "not declared";
  const direction = after === "enabled" ? "wider" : "narrower";
  const message =
    direction === "wider"
      ? `Can now be called ${transition(before, after)}. Its approval is ${approval === "not declared" ? approval : quote(approval)}.`
      : `Can no longer be called ${transition(before, after)}.`;
  if (state) return { direction, message, at: state.at, isInBase: state.isInBase };
  const placed = tools.after ? pair.after : pair.before;
  const at =
    (tools.before && tools.after?.safety.enabled?.at) ?? (placed && profileOf(placed, latest).at()) ?? latest.at;
  return { direction, message, at, isInBase: !tools.after };
}

function termDifferences(pair: DefinitionPair, { before, after }: Versions<DefinitionTool | undefined>): Difference[] {
  if (!before || !after || !pair.before || !pair.after) return [];
  const holder = after.contract ? pair.after : pair.before;
  const isListingNew = (before.contract === undefined) !== (after.contract === undefined);
  return [
    ...toolDifferences({ before: profileOf(pair.before, before), after: profileOf(pair.after, after) }),
    ...TOOL_FIELDS.flatMap((key) =>
      valueDifferences(
        key,
        both({ before, after }, (tool) => fieldOf(tool, key)),
        after,
      ),
    ),
    ...(isListingNew
      ? listingDifferences(definitionProvider(holder.project, holder.definition), holder === pair.after)
      : []),
  ];
}

function profileOf({ project, definition }: PlacedDefinition, tool: DefinitionTool): ToolProfile {
  const { safety, contract, judged } = tool;
  if (contract) return lockedProfile(definitionProvider(project, definition), contract, safety);
  const at = (): Difference["at"] => tool.at;
  // A server's code is compared with the server.
  if (!judged || definition.kind === "mcp_server") return { at, safety };
  const schema = fieldOf(tool, "inputSchema");
  const text = (): string =>
    (componentSourceOf(project, definition).elements ?? []).map((path) => project.sources.text(path)?.text).join();
  const code = { parts: judged.code, verdict: judged.verdict, text };
  return { at, safety, code, input: inputInJson(schema?.value, () => schema, at) };
}
