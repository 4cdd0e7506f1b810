import { isDeepStrictEqual } from "node:util";
import type { Policy } from "../../../schemas/tools-json";
import { count, list, quote } from "../../base/wording";
import { attachmentsOf } from "../../model/access/attachments";
import { isWiderPolicy, widestPolicy } from "../../model/access/guards";
import { mayBeSet } from "../../model/team/env";
import { nameOrIdOf, type Provider } from "../../model/contracts/providers";
import type { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { isEmpty } from "../change";
import { configPathOf, setPolicies } from "../grants";
import type { Fields } from "../text/objects";
import { type AttachedServer, connectionOf } from "./connection";
import { clearEntries } from "./disabled-file";
import { toolsToAttach } from "./offers";
import { agentLabel, allOf, type Plan, sentences } from "./plan";

/** Writes the grants and, for a server that the agent lacks, its entry. They replace what Disable had recorded. */
export function attach(provider: Provider, agent: Agent, policies: ReadonlyMap<string, Policy>): Plan {
  const wanted = (toolsToAttach(provider, agent) ?? []).map((tool) => ({
    ...tool,
    policy: policies.get(tool.name) ?? "deny",
  }));
  const tooWide = wanted.find((tool) => isWiderPolicy(tool.policy, widestPolicy(agent, tool)));
  if (tooWide) {
    throw new Error(
      `Nothing was changed, because a guard in ${FILES.settings} allows at most "${widestPolicy(agent, tooWide)}" for ${quote(tooWide.name)}.`,
    );
  }
  const connection = provider.kind === "plugin" ? undefined : missingConnection(provider, agent);
  const { steps, deletes } = clearEntries(attachmentsOf(provider).filter((each) => each.agent === agent));
  const edit = allOf(setPolicies(agent, wanted, connection && fieldsFor(connection, agent)), ...steps);

  const unset = connection?.keys.filter((key) => !mayBeSet(agent, key)) ?? [];
  const allowed = wanted.filter(({ policy }) => policy !== "deny").length;
  const [name, tally] = [quote(nameOrIdOf(provider)), `${allowed} of its ${count(wanted.length, "tool")} allowed`];
  const summary = isEmpty(edit)
    ? `${name} is already attached to ${agentLabel(agent)} with these policies: ${tally}.`
    : `Attached ${name} to ${agentLabel(agent)}, with ${tally}.`;
  const show = configPathOf(agent);
  return {
    edit,
    deletes,
    show,
    reads: [show],
    summary: sentences(summary, unset.length > 0 && `Set ${list(unset)} in .env.`),
  };
}

function missingConnection(provider: Exclude<Provider, { kind: "plugin" }>, agent: Agent): AttachedServer | undefined {
  const connection = connectionOf(provider);
  const namesake = agent.config?.servers.find(({ name }) => name === connection.name);
  if (!namesake) return connection;
  // A definition stands for every server of its id, however that is reached.
  if (provider.kind === "definition" || isDeepStrictEqual(namesake.node.value, connection.entry)) return undefined;
  throw new Error(`This agent has another server named ${quote(connection.name)}. Rename one of the two first.`);
}

function fieldsFor({ name, entry, keys }: AttachedServer, { config }: Agent): Fields {
  const isDeclared = (key: string): boolean =>
    config?.envUses.some((use) => use.place === "list" && use.key === key) ?? false;
  const env = [...new Set(keys)].filter((key) => !isDeclared(key));
  return { env: env.length > 0 ? env : undefined, mcpServers: { [name]: entry } };
}
