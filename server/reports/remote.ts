/** The results of the `remote` commands in words, for the terminal and the editor alike. */
import type {
  AttachReport,
  InstanceState,
  PluginStatus,
  ProbeReport,
  PromptReport,
  PublishReport,
  PublishStep,
  StatusReport,
} from "../../schemas/remote";
import { groupBy } from "../base/collections";
import { capitalize, count, list, printable, quote } from "../base/wording";
import { differenceLines } from "./remote-diff";

export const STATE_WORDS: Record<InstanceState, string> = {
  "not-published": "not published",
  same: "same",
  "changed-here": "changed here",
  "changed-there": "changed there",
  "changed-both": "changed here and there",
  differs: "differs",
  invalid: "invalid",
};

const DONE_WORDS = {
  create: "created",
  update: "updated",
  enable: "enabled",
  disable: "disabled",
  delete: "deleted",
  restore: "restored",
};

const LEGEND = "Lines with - are on the instance now, and lines with + are in the files.";

export function statusText(report: StatusReport): string {
  const width = Math.max(0, ...report.plugins.map(({ state }) => STATE_WORDS[state].length));
  const blocks = report.plugins.map((plugin) => {
    const { id, state, activity = "active" } = plugin;
    const head = `${STATE_WORDS[state].padEnd(width)}  ${name(id)}${activity === "active" ? "" : ` (${activity} there)`}`;
    return [head, ...indented(plugin.notes), ...(state === "not-published" ? [] : differenceLines(plugin))];
  });
  const hasDiff = report.plugins.some(({ state, differences }) => state !== "not-published" && differences.length > 0);
  const footer = [...(hasDiff ? [LEGEND] : []), ...instanceOnlyNote(report.plugins), statusSummary(report)];
  return text([...blocks.flat(), "", ...footer]);
}

export function statusSummary({ instance, plugins }: StatusReport): string {
  const totals = [...groupBy(plugins, ({ state }) => state)].map(
    ([state, some]) => `${some.length} ${STATE_WORDS[state]}`,
  );
  return `${totals.join(", ")} (${count(plugins.length, "definition")} compared with ${instance}).`;
}

export function planText(report: PublishReport): string {
  const { steps, unchanged } = report;
  const blocks = steps.flatMap((step) => [
    `${step.action.padEnd(7)}  ${name(step.id)}`,
    ...indented([...overwriteWarning(step), ...step.notes]),
    ...(step.action === "create" ? [] : differenceLines(step)),
  ]);
  const noted = unchanged.flatMap(({ id, notes }) =>
    notes.length > 0 ? [`${"leave".padEnd(7)}  ${name(id)}`, ...indented(notes)] : [],
  );
  const legend = steps.some(({ action }) => action !== "create") ? [LEGEND] : [];
  const lines = [...blocks, ...noted];
  const footer = [...legend, ...instanceOnlyNote([...steps, ...unchanged]), planSummary(report)];
  return text([...lines, ...(lines.length > 0 ? [""] : []), ...footer]);
}

export function planSummary({ instance, steps, unchanged }: PublishReport): string {
  if (steps.length === 0)
    return `Nothing to publish to ${instance}: ${count(unchanged.length, "definition")} unchanged.`;
  const totals = [...groupBy(steps, ({ action }) => action)].map(([action, some]) => `${some.length} to ${action}`);
  const edited = steps.filter(isEditedThere).map(({ id }) => quote(id));
  const warning =
    edited.length > 0
      ? ` This overwrites what ${steps.some(({ state }) => state === "differs") ? "may have been" : "was"} changed on the instance in ${list(edited)}.`
      : "";
  return `Plan for ${instance}: ${totals.join(", ")}, ${unchanged.length} unchanged.${warning}`;
}

/** How many plugins lose a change that was made on the instance. */
export function overwriteCount({ steps }: PublishReport): number {
  return steps.filter(isEditedThere).length;
}

/** With no record of the last publish, a difference counts as made on the instance. */
function isEditedThere({ state }: PublishStep): boolean {
  return state === "changed-there" || state === "changed-both" || state === "differs";
}

function overwriteWarning(step: PublishStep): string[] {
  if (step.state === "differs")
    return [
      "This machine has not published it before, so the values that are replaced may be edits made on the instance.",
    ];
  return isEditedThere(step) ? ["It was changed on the instance. Publishing overwrites that change."] : [];
}

function instanceOnlyNote(plugins: readonly PluginStatus[]): string[] {
  const fields = [...new Set(plugins.flatMap(({ instanceOnly }) => instanceOnly))].map(quote);
  const ids = plugins.filter(({ instanceOnly }) => instanceOnly.length > 0).map(({ id }) => quote(id));
  return ids.length > 0
    ? [`The instance also sets ${list(fields, "and", 10)} on ${list(ids)}. Publish leaves those as they are.`]
    : [];
}

export function progressOf({ steps }: PublishReport): "nothing-to-do" | "not-started" | "done" | "stopped" {
  if (steps.length === 0) return "nothing-to-do";
  if (steps.every(({ outcome }) => outcome === "planned")) return "not-started";
  return steps.every(({ outcome }) => outcome === "done") ? "done" : "stopped";
}

/** What became of a plan that was confirmed. */
export function outcomeSummary({ instance, steps }: PublishReport): string {
  const done = groupBy(
    steps.filter(({ outcome }) => outcome === "done"),
    ({ action }) => action,
  );
  const summaries = [...done].map(([action, some]) => `${DONE_WORDS[action]} ${list(some.map(({ id }) => quote(id)))}`);
  const waiting = steps.filter(({ outcome }) => outcome === "planned").map(({ id }) => quote(id));
  const troubles = steps.flatMap(({ action, id, outcome, error = "" }) => {
    if (outcome === "failed") return `Could not ${action} ${quote(id)}. ${error}`;
    return outcome === "unknown" ? `${quote(id)} may or may not have been ${DONE_WORDS[action]}. ${error}` : [];
  });
  return text([
    ...troubles,
    ...(summaries.length > 0 ? [`On ${instance}: ${summaries.join("; ")}.`] : []),
    ...(waiting.length > 0 ? [`Nothing was sent for ${list(waiting)}.`] : []),
    ...(troubles.length + waiting.length > 0
      ? ["Publish again to finish. It reads the instance first, and does only what is left."]
      : []),
  ]);
}

export function hasErrorStatus({ httpStatus }: ProbeReport): boolean {
  return httpStatus >= 400;
}

export function probeSummary(report: ProbeReport): string {
  const { id, kind, httpStatus, instance } = report;
  const meaning = hasErrorStatus(report) ? "is an error" : `does not say whether the ${kind} passed`;
  return `${instance} answered the ${kind} of ${quote(id)} with HTTP ${httpStatus}. That status ${meaning}: read the reply.`;
}

export function probeText(report: ProbeReport): string {
  return text([probeSummary(report), ...report.notes, "", replyText(report.reply)]);
}

export function attachText({ id, action, list: kind, agent, outcome, instance, notes }: AttachReport): string {
  const place = agent ? `the ${kind} of the Agent ${quote(agent.name)}` : "the default plugins";
  const where = `${action === "attach" ? "to" : "from"} ${place} on ${instance}`;
  const words = {
    unchanged: `${quote(id)} is ${action === "attach" ? "already" : "not"} in ${place} on ${instance}, so nothing was changed.`,
    planned: `${capitalize(action)} ${quote(id)} ${where}. Every other setting stays as it is.`,
    done: `${capitalize(action)}ed ${quote(id)} ${where}, and read that back.`,
  };
  return text([words[outcome], ...(outcome === "done" ? [] : notes)]);
}

export function promptSummary({ outcome, agent, threadId, runId }: PromptReport): string {
  const who = agent ? `The Agent ${quote(agent.name)}` : "The Assistant";
  const where = runId ? `the run ${name(runId)}` : threadId ? `the thread ${name(threadId)}` : "its thread";
  return {
    answered: `${who} answered in ${where}. An answer alone does not show that it used the plugin.`,
    pending: `${who} is waiting for an approval or a clarification. Plugwright approved nothing. To answer, open ${where} on the instance.`,
    running: `${who} had not finished in the time allowed. Follow ${where} on the instance.`,
    failed: `${who} ended ${where} with an error, or was cancelled. The reply may say why.`,
    "no-answer": `${who} gave no text in ${where}. Read the reply.`,
  }[outcome];
}

export function promptText(report: PromptReport): string {
  const body = report.outcome === "answered" ? indented([report.text ?? ""], "> ") : [replyText(report.reply)];
  return text([promptSummary(report), ...report.notes, "", ...body]);
}

function replyText(reply: unknown): string {
  return reply === "" ? "(The reply is empty.)" : JSON.stringify(reply, null, 2);
}

/** An id stays on its line, whatever it holds. */
function name(id: string): string {
  return /^[\w./-]+$/.test(id) ? id : quote(id);
}

function indented(lines: readonly string[], lead = "  "): string[] {
  return lines.map((line) => line.replaceAll("\r\n", "\n").replace(/^/gm, lead));
}

function text(lines: readonly string[]): string {
  return printable(lines.join("\n"));
}
