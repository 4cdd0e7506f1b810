import type { WorkspaceEdit } from "vscode-languageserver/node";
import {
  ATTACH,
  CREATE,
  HOMES,
  IS_PLUGIN_CODE,
  OFFERS,
  type Proposal,
  RECIPIENTS,
  SET_ACTIVITY,
  SUBJECTS,
} from "../../schemas/protocol/lifecycle";
import {
  attach,
  attachmentAt,
  createPlugin,
  homesFor,
  isPluginCode,
  offerOf,
  type Plan,
  planActivity,
  recipientChoice,
  recipientsOf,
  subjectAt,
  subjectChoice,
  subjectsOf,
  toolsToAttach,
} from "../engine/lifecycle";
import type { Service } from "./session";

/** These requests only work out edits, so they need no trust. */
export const serveLifecycle: Service = (session) => {
  const { engine } = session;
  const proposal = (plan: Plan): Proposal<WorkspaceEdit> => ({
    ...plan,
    edit: session.workspaceEdit(plan.edit),
    show: session.uriOf(plan.show),
  });

  session.answer(HOMES, (draft) => homesFor(engine.sources, engine.projects(), engine.paths, draft));
  session.answer(CREATE, ({ folder, ...draft }) =>
    proposal(createPlugin(engine.sources, engine.projects(), draft, folder)),
  );
  session.answer(SUBJECTS, ({ verb, target }) =>
    subjectsOf(engine.projects(), verb, target).map((provider) => subjectChoice(provider, verb, target)),
  );
  session.answer(RECIPIENTS, (target) =>
    recipientsOf(subjectAt(engine, "attach", target), target).map((agent) => recipientChoice(agent, target)),
  );
  session.answer(OFFERS, (target) => {
    const [provider, agent] = attachmentAt(engine, target);
    return toolsToAttach(provider, agent)?.map((tool) => offerOf(agent, tool)) ?? null;
  });
  session.answer(ATTACH, ({ target, policies }) =>
    proposal(attach(...attachmentAt(engine, target), new Map(policies.map(({ tool, policy }) => [tool, policy])))),
  );
  session.answer(SET_ACTIVITY, ({ verb, target, formerGrants }) =>
    proposal(planActivity(subjectAt(engine, verb, target), verb, formerGrants)),
  );
  session.answer(IS_PLUGIN_CODE, ({ uri }) => isPluginCode(engine, session.pathOf(uri) ?? ""));
  return {};
};
