/** What the rules about test and sync share: the providers that they check, and the files of their examples. */
import { type Contract, LOCK_VERSION } from "../../../schemas/lock";
import { type State, STATE_VERSION } from "../../../schemas/state";
import { flatMap } from "../../base/collections";
import { activityOf } from "../../model/contracts/provider-status";
import {
  contractDigest,
  definitionProvider,
  digestOf,
  pluginProvider,
  type Provider,
  serverProviders,
} from "../../model/contracts/providers";
import { FILES } from "../../platform/files";
import { jsonFile, serverFile } from "./examples";
import type { Checks, ExampleFiles, Report } from "./rule";

/** Runs one check on each provider that is neither disabled nor deleted. */
export function forProviders(
  check: (provider: Provider) => Report[],
): Required<Pick<Checks, "agent" | "plugin" | "definition">> {
  const ifActive = (provider: Provider): Report[] => (activityOf(provider) === "active" ? check(provider) : []);
  return {
    agent: (agent) => (agent.config?.isBroken ? [] : flatMap(serverProviders(agent), ifActive)),
    plugin: (plugin) => ifActive(pluginProvider(plugin)),
    definition: (definition, project) => ifActive(definitionProvider(project, definition)),
  };
}

const SERVER = { type: "http", url: "https://crm.example/mcp" };
const SERVER_ID = ".:crm";
const fingerprint = digestOf(SERVER);

export function exampleServerWith(more: object): ExampleFiles {
  return { [FILES.tools]: serverFile(SERVER, { defaultPolicy: "deny", ...more }) };
}

export const EXAMPLE_SERVER = exampleServerWith({});
export const EXAMPLE_CONTRACT: Contract = { tools: [{ name: "find_contact" }] };

export function lockWith(contract: Contract): ExampleFiles {
  return { [FILES.lock]: jsonFile({ version: LOCK_VERSION, providers: { [SERVER_ID]: { fingerprint, contract } } }) };
}

/** The state after a sync of the example server, which failed, or found another contract, or neither. */
export function stateAfter({ error, found }: { error?: string; found?: Contract }): ExampleFiles {
  const sync = { time: "2026-01-05T09:00:00.000Z", fingerprint, error };
  const pending = found && { fingerprint, contract: contractDigest(found), against: contractDigest(EXAMPLE_CONTRACT) };
  const state: State = {
    version: STATE_VERSION,
    providers: { [SERVER_ID]: { sync, pending } },
    contracts: found ? { [contractDigest(found)]: found } : {},
  };
  return { [`${FILES.stateFolder}/${FILES.state}`]: jsonFile(state) };
}
