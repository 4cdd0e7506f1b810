import type { FormerPolicy } from "../../../schemas/disabled";
import type { RestoreQuestion, FormerGrant } from "../../../schemas/protocol/lifecycle";
import { groupBy, uniqueBy } from "../../base/collections";
import { relative } from "../../base/paths";
import { count, list, quote } from "../../base/wording";
import { accessOf } from "../../model/access/access";
import { type Attachment, attachedCall, attachmentsOf, callableTools } from "../../model/access/attachments";
import {
  entriesOf,
  disablingDefinition,
  formerPoliciesOf,
  hasFormerPolicies,
  hasReopenedTool,
} from "../../model/access/disabled";
import { lifecycleStateOf } from "../../model/contracts/provider-status";
import { nameOrIdOf, pathOfProvider, type Provider } from "../../model/contracts/providers";
import { FILES } from "../../platform/files";
import type { DefinitionDocument } from "../../readers/definition";
import { isEmpty } from "../change";
import { clearEntries } from "./disabled-file";
import { clearFlag } from "./flags";
import { agentLabel, allOf, type Plan, sentences } from "./plan";
import { type Restoration, restorationOf, writeRestorations } from "./restore-grants";
import { grantFilesOf } from "./subject";

export interface EnableOptions {
  /** What release 0.1 kept in VS Code. It counts only while the project has no record. */
  readonly formerGrants: readonly FormerGrant[];
  /** The user's answer to a plan's `unsure`. */
  readonly restoreUnsure?: boolean;
}

export function enable(provider: Provider, options: EnableOptions): Plan {
  const definition = disablingDefinition(provider);
  if (definition) throw disabledByDefinition(provider, definition);

  const reads = grantFilesOf(provider);
  const attachments = attachmentsOf(provider);
  const isRecorded = hasFormerPolicies(provider);
  const wasEnabledByHand = lifecycleStateOf(provider) === "active" && attachments.some(hasReopenedTool);
  const byAgent = attachments.map((attachment) => {
    const policies = isRecorded ? formerPoliciesOf(attachment) : fromEditorStorage(attachment, options.formerGrants);
    return uniqueBy(policies, ({ name }) => name)
      .map((former) => (wasEnabledByHand ? { ...former, unsure: true } : former))
      .map((former) => restorationOf(attachment, former, options.restoreUnsure ?? !isRecorded));
  });
  const restorations = byAgent.flat();
  const { steps, deletes } = clearEntries(attachments);
  const edit = allOf(clearFlag(provider), ...byAgent.map(writeRestorations), ...steps);
  return {
    edit,
    deletes,
    reads,
    show: pathOfProvider(provider),
    summary: sentences(
      isEmpty(edit) && deletes.length === 0 ? "Nothing was changed." : describeSuccess(provider, restorations),
      ...describeShortfalls(restorations),
      adviceIfStillDenied(attachments, restorations),
    ),
    unsure: questionAbout(restorations, isRecorded),
  };
}

function disabledByDefinition({ project }: Provider, { path, state }: DefinitionDocument): Error {
  const remedy = state === "deleted" ? "Restore and enable" : "Enable";
  return new Error(
    `Nothing was changed, because this server's definition is disabled. ${remedy} ${relative(project.root, path)} first.`,
  );
}

/** VS Code kept grants rather than tools, and never cleared them, so each may be out of date. */
function fromEditorStorage(attachment: Attachment, stored: readonly FormerGrant[]): FormerPolicy[] {
  const prefix = attachedCall(attachment, "");
  const own = stored.filter(({ agent }) => agent === attachment.agent.folder);
  const byTool = groupBy(own, ({ name }) => (name.startsWith(prefix) ? name.slice(prefix.length) : name));
  return [...byTool].map(([name, grants]) => {
    const grant = grants.find(({ policy }) => policy !== undefined);
    return {
      name,
      policy: grant?.policy ?? accessOf(attachment.agent).defaultRuling.policy ?? "deny",
      setBy: !grant ? "default" : grant.name === name ? "short-name" : "full-name",
      unsure: true,
    };
  });
}

function describeSuccess(provider: Provider, restorations: readonly Restoration[]): string {
  const restored = restorations.filter(({ shortfall, write, remove }) => !shortfall && (write ?? remove));
  const agents = count(new Set(restored.map(({ agent }) => agent)).size, "agent");
  const more = restored.length > 0 ? `, and put back ${count(restored.length, "grant")} for ${agents}` : "";
  return `Enabled ${quote(nameOrIdOf(provider))}${more}.`;
}

function describeShortfalls(restorations: readonly Restoration[]): string[] {
  return [...groupBy(restorations, ({ shortfall }) => shortfall)].flatMap(([reason, group]) => {
    const tools = group.map((each) => `${toolLabel(each)} is ${each.policy}, not ${each.former.policy}`);
    return reason === undefined ? [] : `Because ${reason}, ${list(tools)}.`;
  });
}

function adviceIfStillDenied(attachments: readonly Attachment[], restorations: readonly Restoration[]): string {
  const isDisabledAlone = ({ provider, agent, server }: Attachment): boolean =>
    provider.kind === "definition" &&
    entriesOf(agent).some(({ kind, name }) => kind === "server" && name === server?.name);
  const apart = attachments.filter(isDisabledAlone).map(({ agent }) => agentLabel(agent));
  if (apart.length > 0) return `It stays disabled for ${list(apart)}, where the server was disabled on its own.`;
  const isCallable =
    restorations.some(({ policy }) => policy !== "deny") || attachments.some((each) => callableTools(each).length > 0);
  if (isCallable || attachments.length === 0) return "";
  const cause = restorations.length === 0 ? `, because no ${FILES.disabled} lists their former policies` : "";
  return `No agent may call its tools${cause}. Run Attach to Agent to allow them.`;
}

function questionAbout(restorations: readonly Restoration[], isRecorded: boolean): RestoreQuestion | undefined {
  const tools = restorations
    .filter(({ isUnsure }) => isUnsure)
    .map((each) => `${toolLabel(each)} (${each.former.policy})`);
  if (tools.length === 0) return undefined;
  const question = isRecorded
    ? "These tools may now be denied on purpose. Allow them again?"
    : "An earlier Plugwright stored these policies on this machine. Put them back?";
  return { question, tools: list(tools), suggestsRestore: !isRecorded };
}

function toolLabel({ agent, former }: Restoration): string {
  return `${quote(former.name)} for ${agentLabel(agent)}`;
}
