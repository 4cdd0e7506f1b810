/** The rows of Sync Status that say what a running Ravel did. */
import { startOf } from "../base/location";
import { relative } from "../base/paths";
import { capitalize } from "../base/wording";
import { lastLoadOf, stateFile } from "../model/ravel-state/loads";
import {
  errorOf,
  isOpenFailure,
  placeOf,
  type Proposal,
  proposalsOf,
  stalenessOf,
  timeOf,
} from "../model/ravel-state/proposals";
import { actionNamed } from "../model/team/actions";
import type { Plugin, Team } from "../model/team/team";
import { FILES } from "../platform/files";
import { targetOfProposal } from "./choices";
import { ageOf, joined, paged, type TreeNode } from "./tree";

export function ravelNode(team: Team, now: number): TreeNode {
  const proposals = proposalsOf(team);
  const [pending = [], failed = []] = ["pending", "failed"].map((wanted) =>
    proposals?.filter(({ status }) => status === wanted),
  );
  const loads = team.plugins.map(lastLoadOf);
  const tallies = {
    "not loaded": loads.filter((load) => load?.error !== undefined && !load.changedModule).length,
    "to restart": loads.filter((load) => load?.changedModule).length,
    failed: failed.length,
    pending: pending.length,
  };
  const counts = Object.entries(tallies).flatMap(([words, amount]) => (amount > 0 ? `${amount} ${words}` : []));
  const isTroubled = tallies["not loaded"] > 0 || failed.some(isOpenFailure) || pending.some(stalenessOf);
  const unreadable: TreeNode = {
    key: FILES.proposals,
    label: FILES.proposals,
    description: "cannot be read",
    tooltip: "It is half written, or too large. No proposal is listed until it can be read.",
    icon: "question",
    at: startOf(stateFile(team, FILES.proposals)),
  };
  return {
    key: `ravel ${team.folder}`,
    label: "Ravel",
    description: joined(" · ", relative(team.project.root, team.folder), ...counts),
    tooltip: "What Ravel recorded in .ravel/. Those files cannot say whether it still runs.",
    icon: "pulse",
    tone: isTroubled ? "warning" : undefined,
    isExpanded: true,
    children: () => [
      ...paged(team.plugins, (plugin) => loadNode(plugin, now)),
      ...(proposals ? paged([...pending, ...failed], (proposal) => proposalNode(proposal, now)) : [unreadable]),
    ],
  };
}

function loadNode(plugin: Plugin, now: number): TreeNode {
  const { path, team, facts } = plugin;
  const row = { key: path, label: facts.name?.value ?? relative(team.folder, path), at: facts.anchor };
  const load = lastLoadOf(plugin);
  if (!load)
    return {
      ...row,
      description: "not known",
      tooltip: "The end of Ravel's log does not mention it.",
      icon: "question",
    };
  const outcome = `${load.error === undefined ? "loaded" : "failed to load"} ${ageOf(load.time, now)}`;
  if (load.changedModule !== undefined) {
    const tooltip = `It ${outcome}, and has changed since. Ravel loads a plugin only when it starts.`;
    return { ...row, description: "changed, restart Ravel", tooltip, icon: "debug-restart", tone: "warning" };
  }
  return load.error === undefined
    ? { ...row, description: outcome, icon: "pass", tone: "good" }
    : { ...row, description: joined(" · ", outcome, load.error), tooltip: load.error, icon: "error", tone: "bad" };
}

/** An input's values are never shown. */
function proposalNode(proposal: Proposal, now: number): TreeNode {
  const { id, team, agent, action, status } = proposal;
  const staleness = stalenessOf(proposal)?.reason;
  const cause = status === "failed" ? errorOf(proposal) : staleness && `${capitalize(staleness)}.`;
  const isPast = status === "failed" && !isOpenFailure(proposal);
  const canBeTried = agent !== undefined && actionNamed(team, action).kind === "plugin";
  return {
    key: id,
    label: action,
    description: joined(" · ", staleness ? "stale" : status, ageOf(timeOf(proposal), now), cause),
    tooltip: joined("\n\n", id, cause, isPast && "Its code has changed since, or the same call has worked."),
    icon: status === "failed" ? "error" : staleness ? "warning" : "watch",
    tone: isPast ? "muted" : status === "failed" ? "bad" : staleness ? "warning" : undefined,
    at: placeOf(proposal),
    target: targetOfProposal(proposal),
    tags: canBeTried ? ["proposal"] : [],
  };
}
