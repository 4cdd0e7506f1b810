/** `plugwright init` and Set Up This Folder. Each step sees the files as the earlier ones leave them. */
import type { SetupFile } from "../../schemas/protocol/lifecycle";
import { getOrAdd } from "../base/memo";
import { child, isWithin, nameOf, parentOf, relative } from "../base/paths";
import { count, list, quote } from "../base/wording";
import { type Change, type Fix, fix, pathsOf } from "../edits/change";
import { addDeclaration } from "../edits/declaration";
import { createPlugin } from "../edits/lifecycle/create";
import { packageSetup } from "../edits/lifecycle/package-setup";
import * as steps from "../edits/lifecycle/setup";
import { difference } from "../edits/settle";
import { sourceServersOf } from "../model/servers/source-servers";
import { holdsSecrets } from "../model/team/env-secrets";
import { repositoryOf } from "../model/team/git-ignore";
import type { Plugin } from "../model/team/team";
import { FILES } from "../platform/files";
import type { Engine, Finding } from ".";
import { toolSummary } from "./checking";
import { Draft, type DraftedFile } from "./draft";

export interface Setup {
  readonly files: readonly (DraftedFile & Pick<SetupFile, "purpose">)[];
  /** The findings once the files are written. */
  readonly findings: readonly Finding[];
  /** What is left to do then, a sentence each. */
  readonly left: readonly string[];
  /** A folder whose dependencies are not installed. */
  readonly installIn: string | undefined;
  /** The file to go on with. */
  readonly show: string | undefined;
}

const DECLARING_RULES = ["missing-safety", "missing-annotations"];

/** It reads the project's code and runs none. Only the workflow may lie outside `folder`. */
export function planSetup(base: Engine, folder: string, withWorkflow: boolean): Setup {
  const draft = new Draft(base);
  const { engine } = draft;
  engine.paths = [folder];
  const { sources } = engine;
  const purposes = new Map<string, string[]>();
  const take = ([step]: readonly Fix[], top = folder): void => {
    if (!step || !pathsOf(step).every((path) => isWithin(top, path))) return;
    for (const path of new Set(pathsOf(step))) getOrAdd(purposes, path, () => []).push(step.title);
    draft.apply(step);
  };
  const plugins = (): Plugin[] =>
    engine.projects().flatMap((project) => project.plugins.filter(({ path }) => isWithin(folder, path)));

  if (engine.filesBelow(folder).every((path) => nameOf(path) === FILES.settings)) take(starter(engine, folder));
  for (const index of plugins().keys()) {
    const plugin = (): Plugin[] => plugins().slice(index, index + 1);
    take(plugin().flatMap(steps.setUpPackage));
    take(plugin().flatMap((each) => fix('Give TypeScript the types of "safety"', addDeclaration(each))));
  }
  for (const { root, teams } of engine.projects()) {
    const ignored = ["node_modules/", FILES.env, ...(teams.length > 0 ? [`${FILES.ravelState}/`] : [])];
    const home = isWithin(folder, root) ? root : folder;
    for (const each of [home, ...teams.map((team) => team.folder)])
      take(steps.setUpGitignore(sources, root, each, ignored));
    take(steps.setUpSettings(sources, root));
  }
  const tried = new Set<string>();
  const nextDeclaration = (): Finding | undefined =>
    engine.findings().find(({ code, subject }) => DECLARING_RULES.includes(code) && !tried.has(code + subject));
  for (let finding; (finding = nextDeclaration());) {
    tried.add(finding.code + finding.subject);
    take(finding.fixes?.() ?? []);
  }
  const repository = repositoryOf(sources, folder);
  if (withWorkflow) take(steps.setUpWorkflow(sources, folder), repository);

  const files = draft.changedFiles().map((file) => ({ ...file, purpose: purposes.get(file.path)?.join(". ") ?? "" }));
  const installIn = plugins()
    .map(({ owner, team }) => packageSetup(sources, owner.folder, team, { zod: false, types: false }))
    .find(({ needsInstall, path }) => needsInstall && sources.text(path));
  const left = [
    installIn && `Install the packages that ${relative(folder, installIn.path)} lists.`,
    repository !== undefined &&
      engine.projects().some(({ teams }) => teams.some(holdsSecrets)) &&
      "Plugwright cannot see what git tracks already. If `git ls-files` lists a .env or .ravel/, take it out with `git rm -r --cached`, and replace its secrets.",
    files.some(({ path }) => path.endsWith(steps.WORKFLOW_FILE)) &&
      `In ${steps.WORKFLOW_FILE}, replace ${steps.ACTION_PLACEHOLDER} with the repository that you get Plugwright from.`,
    ...leftByCheck(engine),
  ].filter((sentence) => typeof sentence === "string");
  const show = plugins()[0]?.path ?? engine.projects().flatMap((project) => sourceServersOf(project))[0]?.path;
  return { files, findings: engine.findings(), left, installIn: installIn && parentOf(installIn.path), show };
}

function starter({ sources, projects }: Engine, folder: string): Fix[] {
  if (!steps.isAsGoodAsEmpty(sources, folder))
    throw new Error(
      `${quote(nameOf(folder))} is not empty, and has no Ravel team, RevoEngine definition or MCP server. To start a team, choose a new folder.`,
    );
  const type = sources.json(child(folder, FILES.package))?.root.get("type").value ?? "module";
  if (type !== "module")
    throw new Error('Ravel needs "type": "module" in package.json. Set that, or choose a new folder.');
  const { edit } = createPlugin(sources, projects(), { kind: "source", name: steps.starterName(folder) }, folder);
  return fix("Start a team with one agent and a working plugin", edit);
}

function leftByCheck(engine: Engine): (string | false)[] {
  const findings = engine.findings();
  const faults = findings.filter(({ severity }) => severity !== "info");
  const { undeclared } = toolSummary(engine).tools;
  return [
    faults.length > 0 &&
      `Mend ${count(faults.length, "finding")}: ${list([...new Set(faults.map(({ code }) => code))])}.`,
    undeclared > 0 && `Declare the safety of ${count(undeclared, "tool")}, where the code alone does not settle it.`,
    findings.some(({ code }) => code === "never-synced") && "Sync, so that the tools of each server are known.",
  ];
}

/** For an editor, which applies it as one step of Undo. */
export function changeOf({ files }: Setup): Change {
  return {
    edits: files.flatMap(({ path, before, text }) => (before ? difference(path, before.text, text) : [])),
    creates: files.filter(({ before }) => !before),
  };
}
