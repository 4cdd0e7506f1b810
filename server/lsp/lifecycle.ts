import type { WorkspaceEdit } from "vscode-languageserver/node";
import {
  ATTACH,
  CREATE,
  HOMES,
  INSTALL,
  NEEDS_RESTART,
  OFFERS,
  PACKAGES,
  type Proposal,
  RECIPIENTS,
  SET_ACTIVITY,
  SET_UP,
  SUBJECTS,
} from "../../schemas/protocol/lifecycle";
import { canonical, count, relative } from "../engine";
import {
  attach,
  attachmentAt,
  createPlugin,
  homesFor,
  install,
  needsRestart,
  offersOf,
  packagesOf,
  type Plan,
  planActivity,
  recipientChoice,
  recipientsOf,
  subjectAt,
  subjectChoice,
  subjectsOf,
  toolsToAttach,
} from "../engine/lifecycle";
import { changeOf, planSetup } from "../engine/setup";
import type { Service } from "./session";

/** All but the install only work out edits, so they need no trust. */
export const serveLifecycle: Service = (session) => {
  const { engine } = session;
  const proposal = ({ edit, deletes, show, reads = [], ...plan }: Plan): Proposal<WorkspaceEdit> => ({
    ...plan,
    edit: session.workspaceEdit(edit, deletes),
    show: show && session.uriOf(show),
    reads: reads.map((path) => session.uriOf(path)),
  });
  /** These edits are saved and reported as done, and the watcher may not have told of the latest change yet. */
  const fromDisk =
    <P, R>(plan: (params: P) => R) =>
    (params: P): R => {
      session.refresh(engine.paths);
      return plan(params);
    };

  session.answer(HOMES, (draft) => homesFor(engine.sources, engine.projects(), engine.paths, draft));
  session.answer(CREATE, ({ folder, ...draft }) =>
    proposal(createPlugin(engine.sources, engine.projects(), draft, folder)),
  );
  session.answer(SET_UP, (params) => {
    const folder = canonical(params.folder);
    const setup = planSetup(engine, folder, false);
    const { files, findings, left, installIn, show } = setup;
    const done = files.length > 0 ? `Set up ${count(files.length, "file")}.` : "This folder is set up already.";
    const summary = [done, left.length > 0 ? "Left to do:" : "Nothing is left to do.", ...left].join(" ");
    return {
      ...proposal({ edit: changeOf(setup), show, summary, installIn, hasFindings: findings.length > 0 }),
      files: files.map(({ path, before, purpose }) => ({ name: relative(folder, path), isNew: !before, purpose })),
    };
  });
  session.answer(SUBJECTS, ({ verb, target }) =>
    subjectsOf(engine.projects(), verb, target).map((provider) => subjectChoice(provider, verb, target)),
  );
  session.answer(RECIPIENTS, (target) =>
    recipientsOf(subjectAt(engine, "attach", target), target).map((agent) => recipientChoice(agent, target)),
  );
  session.answer(OFFERS, (target) => {
    const [provider, agent] = attachmentAt(engine, target);
    const tools = toolsToAttach(provider, agent);
    return tools ? offersOf(agent, tools) : null;
  });
  session.answer(
    ATTACH,
    fromDisk(({ target, policies }) =>
      proposal(attach(...attachmentAt(engine, target), new Map(policies.map(({ tool, policy }) => [tool, policy])))),
    ),
  );
  session.answer(
    SET_ACTIVITY,
    fromDisk(({ verb, target, ...options }) => proposal(planActivity(subjectAt(engine, verb, target), verb, options))),
  );
  session.answer(NEEDS_RESTART, ({ uri }) => {
    const path = session.pathOf(uri) ?? "";
    // The news of the save may come after this question.
    session.refresh([path]);
    return needsRestart(engine, path);
  });
  session.answer(PACKAGES, () => packagesOf(engine.projects(), engine.paths));
  session.answer(INSTALL, ({ folder, ...params }, token) =>
    session.runner.run(token, params, async (options) => {
      const { output, ...result } = await install(engine, canonical(folder), options);
      session.connection.console.info(`${result.command} in ${session.shown(folder)}:\n${output}`);
      // Editors do not watch this folder.
      session.refresh([canonical(`${folder}/node_modules`)]);
      return result;
    }),
  );
  return {};
};
