/** Changes to a tool itself, on either platform and whoever may call it. */
import type { ToolContract } from "../../../schemas/lock";
import { type Location, startOf } from "../../base/location";
import { type ClassifiableTool, safetyClassOf } from "../../model/access/safety-class";
import { lockEntryOf, type Provider } from "../../model/contracts/providers";
import { toolsInLock } from "../../model/team/locked-tools";
import type { DataNode } from "../../readers/data";
import type { Safety } from "../../readers/safety";
import { both, type Difference, type Versions } from "./change";
import { codeDifferences, type CodeOfTool, withVerdict } from "./code";
import { declarationDifferences, hintDifferences } from "./declaration";
import { inputDifferences, inputInJson, type ToolInput } from "./input";

export interface ToolProfile {
  /** Where the tool is defined. Finding a place in JSON costs a parse, so it waits for a difference. */
  readonly at: () => Location;
  readonly safety: Safety | undefined;
  /** What an MCP server says of it. */
  readonly contract?: ToolContract;
  readonly input?: ToolInput;
  readonly code?: CodeOfTool;
}

export function toolDifferences(tool: Versions<ToolProfile>): readonly Difference[] {
  const { before, after } = tool;
  const causes = [
    ...(before.code && after.code ? codeDifferences({ before: before.code, after: after.code }) : []),
    ...declarationDifferences(
      both(tool, ({ safety }) => safety),
      after.at,
    ),
  ];
  return [
    ...withVerdict(
      causes,
      both(tool, ({ code }) => code?.verdict),
      after.at,
    ),
    ...hintDifferences(
      both(tool, ({ contract }) => contract),
      after.at,
    ),
    ...inputDifferences(both(tool, ({ input }) => input)),
  ];
}

/** A tool that was just granted may also have been made weaker. One that was just denied cannot be wider for it. */
export function bearsOnCaller({ direction, isUndecided }: Difference, isCallable: Versions<boolean>): boolean {
  if (isUndecided) return isCallable.after;
  if (direction === "other") return isCallable.before && isCallable.after;
  return direction === "wider" ? isCallable.after : isCallable.before;
}

export function hazardOf(tool: ClassifiableTool): string | undefined {
  const level = safetyClassOf(tool).class;
  return level === "destructive" ? level : level === "external" ? "external write" : undefined;
}

/** A tool as the lock has it. */
export function lockedProfile(provider: Provider, contract: ToolContract, safety: Safety | undefined): ToolProfile {
  const at = (): Location => lockedTool(provider, contract)?.get("name").at ?? startOf(provider.project.lockPath);
  const schemaNode = (): DataNode | undefined => lockedTool(provider, contract)?.get("inputSchema");
  return { at, safety, contract, input: inputInJson(contract.inputSchema, schemaNode, at) };
}

function lockedTool(provider: Provider, tool: ToolContract): DataNode | undefined {
  return toolsInLock(provider)?.get(lockEntryOf(provider)?.contract.tools.indexOf(tool) ?? 0);
}

/** A server's tool that only one revision's lock lists. A sync and an edit by hand take it off the list alike. */
export function listingDifferences(provider: Provider, isListedNow: boolean): Difference[] {
  const message = isListedNow
    ? "Could be called before, and a sync has now listed it (not listed → listed)."
    : "The lock no longer lists it. If the server still has it, it can be called, and no check sees what it does.";
  const at = toolsInLock(provider)?.keyAt ?? startOf(provider.project.lockPath);
  return [{ direction: "other", message, at, isInBase: !isListedNow, isUndecided: !isListedNow }];
}
