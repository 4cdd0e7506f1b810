import { expect } from "vitest";
import { relative } from "../../server/base/paths";
import { applyEdits } from "../../server/edits/change";
import { draftFixes } from "../../server/engine/fixing";
import { accessOf } from "../../server/model/access/access";
import { rankOf } from "../../server/model/access/safety";
import { open } from "../support/engine";

/** The files after a change. */
function changed(files, root, { edits, creates = [] }) {
  const result = { ...files };
  for (const { path, text } of creates) {
    expect(result[relative(root, path)], `${path} is created but exists`).toBeUndefined();
    result[relative(root, path)] = text;
  }
  for (const path of new Set(edits.map(({ at }) => at.path))) {
    const inFile = edits.filter(({ at }) => at.path === path);
    result[relative(root, path)] = applyEdits(files[relative(root, path)], inFile);
  }
  return result;
}

/** Each finding has a `key` that survives an edit, and each of its `offers` the files that result. */
export function offersIn(files) {
  const { root, engine } = open(files);
  return engine.findings().map((finding) => ({
    ...finding,
    key: `${finding.code} ${relative(root, finding.at.path)} ${finding.message}`,
    get offers() {
      return (finding.fixes?.() ?? []).map((fix) => ({ ...fix, files: changed(files, root, fix) }));
    },
  }));
}

/** What every fix must do: its finding goes, no error comes, and it is not offered again. */
function expectSound(before, finding, { title, files }) {
  const after = offersIn(files);
  const context = `${finding.key}\n${title}\n${Object.values(files).join("\n")}`;
  const alike = (findings) => findings.filter(({ key }) => key === finding.key);
  expect(alike(after).length, `The finding stays: ${context}`).toBeLessThan(alike(before).length);

  const errors = (findings, code) => findings.filter((each) => each.severity === "error" && each.code === code);
  // To record that a call writes rightly shows a declaration to be wrong.
  const isRevealed = (code) => code === "safety-behavior" && /^Record .* as "(?:write|destructive)"/.test(title);
  const risen = after.filter(
    ({ code }) => errors(after, code).length > errors(before, code).length && !isRevealed(code),
  );
  expect(
    risen.map(({ key }) => key),
    `A new error: ${context}`,
  ).toEqual([]);

  const times = (findings) =>
    findings.filter(({ code, offers }) => code === finding.code && offers.some((each) => each.title === title)).length;
  expect(times(after), `It is offered again: ${context}`).toBeLessThan(times(before));
}

/** Checks every fix of every finding, and returns the files that each gives. */
export function expectAllSound(files) {
  const findings = offersIn(files);
  return findings.flatMap((finding) =>
    finding.offers.map((offer) => {
      expectSound(findings, finding, offer);
      return offer.files;
    }),
  );
}

const POLICY_RANKS = { deny: 0, ask: 1, auto: 2 };

/** What an unattended fix may never raise, by key. It is read from the model, and not by the comparison that guards the fixes. */
function freedomsIn(engine) {
  const freedoms = new Map();
  const declared = (key, { mutationIntent, approvalMode, targetScope }) => {
    freedoms.set(`${key} intent`, -rankOf(mutationIntent?.value ?? "read"));
    freedoms.set(`${key} approval`, approvalMode?.value === "always" ? -1 : 0);
    freedoms.set(`${key} scope`, targetScope?.value === "external" ? -1 : 0);
  };
  for (const agent of engine.agents()) {
    const { tools, defaultRuling } = accessOf(agent);
    freedoms.set(`${agent.id} by default`, POLICY_RANKS[defaultRuling.policy]);
    for (const { call, policy } of tools) freedoms.set(`${agent.id} ${call}`, POLICY_RANKS[policy]);
  }
  for (const project of engine.projects()) {
    for (const { path, facts } of project.plugins) {
      for (const { name, safety } of facts.tools.items) declared(`${path} ${name.value}`, safety);
      for (const { value } of facts.env.items) freedoms.set(`${path} gets ${value}`, 1);
    }
    for (const { path, operations } of project.definitions())
      for (const { name, safety } of operations) declared(`${path} ${name}`, safety);
  }
  return freedoms;
}

/** `--unsafe-fixes` settles, breaks no file, silences and vouches for nothing, and allows nothing new. */
export function expectUnattendedSound(files) {
  const { engine } = open(files);
  const [safe, unsafe] = [false, true].map((withUnsafe) => draftFixes(engine, withUnsafe, () => true).draft);
  const [before, after] = [safe, unsafe].map((draft) => freedomsIn(draft.engine));
  const keys = [...new Set([...before.keys(), ...after.keys()])];
  expect(keys.filter((key) => (after.get(key) ?? 0) > (before.get(key) ?? 0))).toEqual([]);

  const marks = (text = "") => text.match(/plugwright-(?:disable|read-only)/g);
  for (const { path, text } of unsafe.changedFiles()) {
    const old = safe.engine.files.read(path)?.text;
    expect(marks(text)).toEqual(marks(old));
    if (path.endsWith("plugwright.json")) expect(text).toBe(old);
  }
  const broken = (draft) => draft.engine.findings().filter(({ code }) => code === "syntax").length;
  expect(broken(unsafe)).toBeLessThanOrEqual(broken(safe));
  expect(draftFixes(unsafe.engine, true, () => true).applied).toEqual([]);
}

/** Applies and checks the first fix of this code whose title holds `title`. */
export function applyFix(files, code, title = "") {
  const findings = offersIn(files);
  for (const finding of findings.filter((each) => each.code === code)) {
    const offer = finding.offers.find((each) => each.title.includes(title));
    if (!offer) continue;
    expectSound(findings, finding, offer);
    return offer;
  }
  throw new Error(`No fix "${title}" for ${code} among:\n${findings.map(({ key }) => key).join("\n")}`);
}

const eachFile = (rewrite) => (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text && rewrite(text, name)]));

/** Other ways to write the same files. */
export const HABITS = {
  "CRLF line ends": eachFile((text) => text.replaceAll("\n", "\r\n")),
  tabs: eachFile((text, name) =>
    /\.(?:ts|json)$/.test(name) ? text.replace(/^(?: {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2)) : text,
  ),
  "single quotes": eachFile((text, name) => (name.endsWith(".ts") ? text.replaceAll('"', "'") : text)),
};
