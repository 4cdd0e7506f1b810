import { actionConflict } from "./actions/action-conflict";
import { actionResult } from "./actions/action-result";
import { bypassedAction } from "./actions/bypassed-action";
import { emptyAction } from "./actions/empty-action";
import { missingAction } from "./actions/missing-action";
import { uncheckedActionInput } from "./actions/unchecked-action-input";
import { unusedAction } from "./actions/unused-action";
import { staleSavedCall } from "./calls/stale-saved-call";
import { deepDependency } from "./definitions/deep-dependency";
import { dependencyCycle } from "./definitions/dependency-cycle";
import { duplicatePlugin } from "./definitions/duplicate-plugin";
import { inactiveDependency } from "./definitions/inactive-dependency";
import { inactivePlugin } from "./definitions/inactive-plugin";
import { looseSchema } from "./definitions/loose-schema";
import { nestedPackage } from "./definitions/nested-package";
import { privateUrl } from "./definitions/private-url";
import { unknownDependency } from "./definitions/unknown-dependency";
import { unknownToolInSkill } from "./definitions/unknown-tool-in-skill";
import { envMissing } from "./environment/env-missing";
import { envUndeclared } from "./environment/env-undeclared";
import { inlineSecret } from "./environment/inline-secret";
import { misreadEnvLine } from "./environment/misread-env-line";
import { processEnv } from "./environment/process-env";
import { unexpandedVariable } from "./environment/unexpanded-variable";
import { unignoredSecrets } from "./environment/unignored-secrets";
import { unusedEnv } from "./environment/unused-env";
import { invalidConfig } from "./files/invalid-config";
import { processOwner } from "./files/process-owner";
import { runtimeVersionMismatch } from "./files/runtime-version-mismatch";
import { syntax } from "./files/syntax";
import { unknownParticipant } from "./files/unknown-participant";
import { unreachableFile } from "./files/unreachable-file";
import { unreadableFile } from "./files/unreadable-file";
import { unusedTrigger } from "./files/unused-trigger";
import { duplicateGrant } from "./grants/duplicate-grant";
import { ineffectiveGrant } from "./grants/ineffective-grant";
import { guardViolation } from "./grants/guard-violation";
import { memoryWrite } from "./grants/memory-write";
import { ungrantedTool } from "./grants/ungranted-tool";
import { unknownToolInPrompt } from "./grants/unknown-tool-in-prompt";
import { unusedGuard } from "./grants/unused-guard";
import { unknownTool } from "./grants/unknown-tool";
import { actionsNotArray } from "./plugin/actions-not-array";
import { duplicateTool } from "./plugin/duplicate-tool";
import { handlerResult } from "./plugin/handler-result";
import { invalidPlugin } from "./plugin/invalid-plugin";
import { invalidToolName } from "./plugin/invalid-tool-name";
import { memoryArgument } from "./plugin/memory-argument";
import { moduleType } from "./plugin/module-type";
import { notChecked } from "./plugin/not-checked";
import { orgWrite } from "./plugin/org-write";
import { pathAlias } from "./plugin/path-alias";
import { schemaNotShape } from "./plugin/schema-not-shape";
import { unknownContextMember } from "./plugin/unknown-context-member";
import { failedProposal } from "./running/failed-proposal";
import { loadFailed } from "./running/load-failed";
import { restartNeeded } from "./running/restart-needed";
import { staleProposal } from "./running/stale-proposal";
import { autoDiscoveryWrites } from "./safety/auto-discovery-writes";
import { builtinNamesake } from "./safety/builtin-namesake";
import { gatedHandlerEffect } from "./safety/gated-handler-effect";
import { leakPath } from "./safety/leak-path";
import { missingLimits } from "./safety/missing-limits";
import { missingSafety } from "./safety/missing-safety";
import { safetyBehavior } from "./safety/safety-behavior";
import { safetyContradiction } from "./safety/safety-contradiction";
import { safetyPolicy } from "./safety/safety-policy";
import { ungatedEffect } from "./safety/ungated-effect";
import { ungatedShell } from "./safety/ungated-shell";
import { secretInResult } from "./safety/secret-in-result";
import { unsafeInput } from "./safety/unsafe-input";
import { unverifiedSafety } from "./safety/unverified-safety";
import { missingAnnotations } from "./mcp/missing-annotations";
import { stdoutInStdioServer } from "./mcp/stdout-in-stdio-server";
import { unhandledTool } from "./mcp/unhandled-tool";
import { contractDrift } from "./servers/contract-drift";
import { invalidServerCommand } from "./servers/invalid-server-command";
import { invisibleTool } from "./servers/invisible-tool";
import { refusedTool } from "./servers/refused-tool";
import { neverSynced } from "./servers/never-synced";
import { relativeServerPath } from "./servers/relative-server-path";
import { reservedServerName } from "./servers/reserved-server-name";
import { syncFailed } from "./servers/sync-failed";
import type { Rule } from "./support/rule";

export interface RuleGroup {
  /** The heading in the manual. */
  readonly title: string;
  readonly rules: readonly Rule[];
}

/** One group for each folder, in the order of the manual. */
export const RULE_GROUPS: readonly RuleGroup[] = [
  {
    title: "Team files",
    rules: [
      syntax,
      unreadableFile,
      invalidConfig(() => RULES.map(({ code }) => code)),
      processOwner,
      unknownParticipant,
      unusedTrigger,
      unreachableFile,
      runtimeVersionMismatch,
    ],
  },
  {
    title: "Plugin code",
    rules: [
      invalidPlugin,
      actionsNotArray,
      schemaNotShape,
      unknownContextMember,
      moduleType,
      duplicateTool,
      invalidToolName,
      handlerResult,
      orgWrite,
      memoryArgument,
      pathAlias,
      notChecked,
    ],
  },
  {
    title: "Actions and approval",
    rules: [
      actionResult,
      missingAction,
      actionConflict,
      unusedAction,
      bypassedAction,
      emptyAction,
      uncheckedActionInput,
    ],
  },
  {
    title: "Grants",
    rules: [
      unknownTool,
      unknownToolInPrompt,
      ineffectiveGrant,
      duplicateGrant,
      memoryWrite,
      ungrantedTool,
      guardViolation,
      unusedGuard,
    ],
  },
  {
    title: "Safety",
    rules: [
      safetyContradiction,
      safetyPolicy,
      safetyBehavior,
      unverifiedSafety,
      unsafeInput,
      secretInResult,
      ungatedEffect,
      ungatedShell,
      leakPath,
      builtinNamesake,
      gatedHandlerEffect,
      missingSafety,
      missingLimits,
      autoDiscoveryWrites,
    ],
  },
  {
    title: "Environment and secrets",
    rules: [
      unexpandedVariable,
      envUndeclared,
      envMissing,
      misreadEnvLine,
      inlineSecret,
      unignoredSecrets,
      unusedEnv,
      processEnv,
    ],
  },
  {
    title: "MCP servers and sync",
    rules: [
      reservedServerName,
      relativeServerPath,
      invalidServerCommand,
      contractDrift,
      syncFailed,
      invisibleTool,
      refusedTool,
      neverSynced,
    ],
  },
  { title: "MCP server code", rules: [missingAnnotations, unhandledTool, stdoutInStdioServer] },
  { title: "A running Ravel", rules: [restartNeeded, loadFailed, failedProposal, staleProposal] },
  { title: "Saved calls", rules: [staleSavedCall] },
  {
    title: "RevoEngine definitions",
    rules: [
      dependencyCycle,
      nestedPackage,
      unknownDependency,
      unknownToolInSkill,
      duplicatePlugin,
      inactiveDependency,
      deepDependency,
      inactivePlugin,
      looseSchema,
      privateUrl,
    ],
  },
];

export const RULES: readonly Rule[] = RULE_GROUPS.flatMap(({ rules }) => rules);
