import { actionConflict } from "./action-conflict";
import { actionResult } from "./action-result";
import { actionsNotArray } from "./actions-not-array";
import { autoDiscoveryWrites } from "./auto-discovery-writes";
import { bypassedAction } from "./bypassed-action";
import { contractDrift } from "./contract-drift";
import { deepDependency } from "./deep-dependency";
import { dependencyCycle } from "./dependency-cycle";
import { duplicateGrant } from "./duplicate-grant";
import { duplicatePlugin } from "./duplicate-plugin";
import { duplicateTool } from "./duplicate-tool";
import { envMissing } from "./env-missing";
import { envUndeclared } from "./env-undeclared";
import { gatedHandlerEffect } from "./gated-handler-effect";
import { handlerResult } from "./handler-result";
import { inactiveDependency } from "./inactive-dependency";
import { inactivePlugin } from "./inactive-plugin";
import { ineffectiveGrant } from "./ineffective-grant";
import { inlineSecret } from "./inline-secret";
import { invalidConfig } from "./invalid-config";
import { invalidPlugin } from "./invalid-plugin";
import { invalidToolName } from "./invalid-tool-name";
import { invisibleTool } from "./invisible-tool";
import { looseSchema } from "./loose-schema";
import { memoryArgument } from "./memory-argument";
import { memoryWrite } from "./memory-write";
import { missingAction } from "./missing-action";
import { missingLimits } from "./missing-limits";
import { missingSafety } from "./missing-safety";
import { moduleType } from "./module-type";
import { nestedPackage } from "./nested-package";
import { neverSynced } from "./never-synced";
import { notChecked } from "./not-checked";
import { orgWrite } from "./org-write";
import { privateUrl } from "./private-url";
import { processEnv } from "./process-env";
import { processOwner } from "./process-owner";
import { relativeServerPath } from "./relative-server-path";
import { reservedServerName } from "./reserved-server-name";
import { runtimeVersionMismatch } from "./runtime-version-mismatch";
import { safetyBehavior } from "./safety-behavior";
import { safetyContradiction } from "./safety-contradiction";
import { safetyPolicy } from "./safety-policy";
import { schemaNotShape } from "./schema-not-shape";
import type { Rule } from "./support/rule";
import { syncFailed } from "./sync-failed";
import { syntax } from "./syntax";
import { unexpandedVariable } from "./unexpanded-variable";
import { ungatedEffect } from "./ungated-effect";
import { ungrantedTool } from "./ungranted-tool";
import { unknownContextMember } from "./unknown-context-member";
import { unknownDependency } from "./unknown-dependency";
import { unknownTool } from "./unknown-tool";
import { unreachableFile } from "./unreachable-file";
import { unreadableFile } from "./unreadable-file";
import { unusedAction } from "./unused-action";
import { unusedEnv } from "./unused-env";

/** In the order of the manual. */
export const RULES: readonly Rule[] = [
  syntax,
  unreadableFile,
  invalidConfig(() => RULES.map(({ code }) => code)),
  processOwner,
  unreachableFile,
  runtimeVersionMismatch,
  invalidPlugin,
  actionsNotArray,
  schemaNotShape,
  unknownContextMember,
  actionResult,
  moduleType,
  duplicateTool,
  invalidToolName,
  handlerResult,
  orgWrite,
  memoryArgument,
  missingAction,
  actionConflict,
  unusedAction,
  bypassedAction,
  unknownTool,
  ineffectiveGrant,
  duplicateGrant,
  memoryWrite,
  reservedServerName,
  unexpandedVariable,
  relativeServerPath,
  envUndeclared,
  envMissing,
  inlineSecret,
  safetyContradiction,
  safetyPolicy,
  safetyBehavior,
  ungatedEffect,
  gatedHandlerEffect,
  dependencyCycle,
  nestedPackage,
  unknownDependency,
  duplicatePlugin,
  inactiveDependency,
  deepDependency,
  inactivePlugin,
  looseSchema,
  privateUrl,
  contractDrift,
  syncFailed,
  invisibleTool,
  neverSynced,
  notChecked,
  missingSafety,
  missingLimits,
  autoDiscoveryWrites,
  ungrantedTool,
  unusedEnv,
  processEnv,
];
