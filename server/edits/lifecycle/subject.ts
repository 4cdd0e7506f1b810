/** What the lifecycle commands need to know and say about the provider that they act on. */
import { relative } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { agentsInReach } from "../../model/access/attachments";
import { disabledPathOf } from "../../model/access/disabled";
import { pathOfProvider, type Provider } from "../../model/contracts/providers";
import { dependencyGraph, targetsOf } from "../../model/definitions/dependencies";
import { configPathOf } from "../grants";
import { requireDisabledFiles } from "./disabled-file";

export function describeDependents(provider: Provider): string | undefined {
  const path = pathOfProvider(provider);
  const names = dependencyGraph(provider.project)
    .nodes.filter((node) => targetsOf(node).some(({ definition, plugin }) => (definition ?? plugin)?.path === path))
    .map(({ id }) => quote(id.value));
  return names.length > 0 ? `${list(names)} ${names.length === 1 ? "depends" : "depend"} on it.` : undefined;
}

/** The files that say who may call a provider's tools. Throws if a fault in one may hide a grant. */
export function grantFilesOf(provider: Provider): string[] {
  const agents = agentsInReach(provider);
  const faulty = agents.find(({ config }) => config?.isComplete === false);
  if (faulty) {
    const path = relative(provider.project.root, configPathOf(faulty));
    throw new Error(`Nothing was changed, because an error in ${path} may hide a grant. Fix it first: see Problems.`);
  }
  requireDisabledFiles(agents);
  return agents.flatMap((agent) => [configPathOf(agent), disabledPathOf(agent)]);
}
