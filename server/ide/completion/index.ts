import { uniqueBy } from "../../base/collections";
import type { Role } from "../../model/team/file-roles";
import type { Agent } from "../../model/team/team";
import { readToolsJson } from "../../readers/tools-json";
import { positionAt } from "../position";
import type { Query } from "../query";
import { CALLS_SOURCES } from "./calls";
import { type Choice, type Context, type Suggestion, suggestion } from "./choice";
import { callChoices, packageChoices } from "./effects";
import { entrySuggestions, envChoices, keyChoices, variableSuggestions } from "./env";
import { fieldChoices } from "./fields";
import { exceptChoices, guardedToolChoices, guardSnippets } from "./guards";
import { skeletonSuggestions } from "./skeletons";
import {
  approvalChoices,
  dependencyChoices,
  grantChoices,
  memberChoices,
  ruleChoices,
  serverToolChoices,
} from "./names";
import { listSnippets, missingActions, missingTools, toolSnippets, wholeActions } from "./plugin";
import {
  componentToolSnippets,
  CONNECTION_SNIPPETS,
  definedServers,
  SCHEMA_SNIPPET,
  serverSnippets,
  wholeGrant,
} from "./snippets";

/** In the order in which they should be listed. */
export function completionsAt(query: Query): Suggestion[] {
  if (query.role.kind === "env") return entrySuggestions(query, query.role.agent);
  const skeletons = skeletonSuggestions(query.file, query.offset, query.role);
  const position = skeletons.length === 0 ? positionAt(query) : undefined;
  if (!position) return skeletons;
  const context = { ...query, position };
  return variableSuggestions(context) ?? choicesAt(context).map((choice) => suggestion(context, choice));
}

function choicesAt(context: Context): Choice[] {
  const { node, slot, schema, token } = context.position;
  if (!schema) return envReadChoices(context);
  const path = (slot === "key" ? [...(node.parent?.path ?? []), "?"] : node.path).map(String);
  const own = Object.entries(sourcesFor(context.role)).flatMap(([pattern, choices]) =>
    matches(pattern, path) ? choices(context) : [],
  );
  const isTaken = ({ label }: Choice): boolean =>
    slot === "key"
      ? node.parent?.get(label).exists === true
      : node.parent?.texts().some(({ value }) => value === label) === true;
  // Inside quotes only a string can go.
  const fits = ({ value }: Choice): boolean =>
    slot === "key" || !token.quote || value === undefined || !value.includes("\n");
  return uniqueBy([...fieldChoices(context), ...own], ({ label }) => label).filter(
    (choice) => !isTaken(choice) && fits(choice),
  );
}

/** By the path to the cursor. `*` is any key or index, and a last `?` is the place of a key. */
type ChoiceSources = Readonly<Record<string, (context: Context) => readonly Choice[]>>;

function matches(pattern: string, path: readonly string[]): boolean {
  const steps = pattern.split(".");
  return (
    steps.length === path.length &&
    steps.every((step, index) => step === path[index] || (step === "*" && path[index] !== "?"))
  );
}

function sourcesFor(role: Role): ChoiceSources {
  switch (role.kind) {
    case "tools":
      return toolsSources(role.agent);
    case "process":
      return {
        owner: (context) => memberChoices(context, role.agent),
        "participants.*": (context) => memberChoices(context, role.agent),
        "approvals.*": (context) => approvalChoices(context, role.agent),
      };
    case "definition":
      return DEFINITION_SOURCES;
    case "calls":
      return CALLS_SOURCES;
    case "source":
      return PLUGIN_SOURCES;
    case "settings":
      return {
        "rules.?": ruleChoices,
        "overrides.*.rules.?": ruleChoices,
        "effects.?": packageChoices,
        "effects.*.?": callChoices,
        "guards.*": guardSnippets,
        "guards.*.tools.*": guardedToolChoices,
        "guards.*.except.*": exceptChoices,
      };
    default:
      return {};
  }
}

function toolsSources(agent: Agent): ChoiceSources {
  const keys = (context: Context): Choice[] => {
    const used = readToolsJson(context.position.marked).envUses.map(({ key }) => key);
    return envChoices(context, [agent], [...used, ...(agent.plugin?.facts.env.items.map(({ value }) => value) ?? [])]);
  };
  return {
    "tools.*": (context) => grantChoices(context, agent).map((tool) => wholeGrant(context, tool)),
    "tools.*.name": (context) => grantChoices(context, agent),
    "env.*": keys,
    "mcpServers.?": (context) => [...definedServers(context), ...serverSnippets(context)],
    "mcpServers.*": serverSnippets,
    "mcpServers.*.env.*": keys,
  };
}

const DEFINITION_SOURCES: ChoiceSources = {
  "*.pluginIds.*": dependencyChoices,
  mcpServer: () => CONNECTION_SNIPPETS,
  "mcpToolset.configs.?": serverToolChoices,
  "componentToolset.tools.?": componentToolSnippets,
  inputSchema: () => [SCHEMA_SNIPPET],
  "componentToolset.tools.*.inputSchema": () => [SCHEMA_SNIPPET],
};

const PLUGIN_SOURCES: ChoiceSources = {
  "?": listSnippets,
  "tools.*": toolSnippets,
  "tools.*.name": missingTools,
  "actions.?": missingActions,
  "actions.*": (context) => (context.position.node.parent?.items().length ? wholeActions(context) : []),
  "actions.*.name": missingActions,
  "dependencies.*": dependencyChoices,
  "env.*": (context) => {
    const { plugin, facts } = context.position.source ?? {};
    const reads = facts?.tools.items.flatMap(({ handler }) => handler?.envReads ?? []) ?? [];
    return envChoices(
      context,
      plugin?.users ?? [],
      reads.flatMap(({ key, source }) => (source === "ctx" ? key : [])),
    );
  },
};

/** A tool sees the keys that its plugin declares, and the process those of the root's `.env`. */
function envReadChoices(context: Context): Choice[] {
  const { source, node, context: object = "" } = context.position;
  if (!source || node.parent) return [];
  if (object === "process.env") return envChoices(context, [source.plugin.team.root]);
  const declared = source.facts.env.items.map(({ value }) => value);
  return /^(?:\w+\??\.)?env$/.test(object) ? keyChoices(context, source.plugin.users, declared) : [];
}
