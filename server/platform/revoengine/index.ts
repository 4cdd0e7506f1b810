/** What RevoEngine's published plugin contract (API 1.8.0) says beyond the shape of a definition. */
import type { DefinitionKind } from "../../../schemas/definition";

export interface KindFields {
  readonly required: string;
  readonly forbidden: readonly string[];
  /** The contract is silent on these, and they mean nothing for the kind. */
  readonly meaningless: readonly string[];
}

const NOT_FOR_GUIDES = ["componentDigest", "componentToolset", "mcpToolset"];
const IDLE_IN_GUIDES = [
  "componentSource",
  "componentId",
  "componentVersion",
  "inputSchema",
  "outputSchema",
  "mcpServer",
];

export const FIELDS_BY_KIND: Readonly<Record<DefinitionKind, KindFields>> = {
  tools: { required: "componentId", forbidden: ["mcpServer", "mcpToolset", "skill", "package"], meaningless: [] },
  mcp_server: {
    required: "mcpServer",
    forbidden: [
      "componentId",
      "componentDigest",
      "componentVersion",
      "componentToolset",
      "inputSchema",
      "outputSchema",
      "skill",
      "package",
    ],
    meaningless: ["componentSource"],
  },
  skill: { required: "skill", forbidden: [...NOT_FOR_GUIDES, "package"], meaningless: IDLE_IN_GUIDES },
  package: { required: "package", forbidden: [...NOT_FOR_GUIDES, "skill"], meaningless: IDLE_IN_GUIDES },
};

/** Top-level keys that other formats named `*.plugin.json` do not use. */
export const DISTINCTIVE_KEYS: readonly string[] = [
  "componentId",
  "componentDigest",
  "componentToolset",
  "mcpToolset",
  "mutationIntent",
  "sideEffectSummary",
  "resultMaxBytes",
  "providerSource",
];

/** The field that each way of authenticating needs. The contract implies this without stating it. */
export const AUTH_FIELDS: Readonly<Record<string, string>> = {
  bearer: "bearerSecretId",
  basic: "basicPasswordSecretId",
  header: "headers",
};

export const METADATA_LIMITS = { keys: 64, bytes: 16 * 1024 } as const;

/** A plugin in the remote registry, as opposed to an id in the project. */
export function isRegistryId(id: string): boolean {
  return /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(id);
}

/** The token budget of a skill or package that sets no `maxPromptTokens`, and the most that it may set. */
export const PROMPT_TOKENS = { implied: 10_000, most: 32_000 } as const;

export const COMPONENT_DIGEST = /^v1:sha256:[a-f0-9]{64}$/;

/** The field of a `package` block that the instance fills in itself. */
export const READ_ONLY_IN_PACKAGE = "metadata";
