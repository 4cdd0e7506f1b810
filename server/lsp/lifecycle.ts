import type { WorkspaceEdit } from "vscode-languageserver/node";
import type * as z from "zod";
import {
  activityParamsSchema,
  ATTACH,
  attachParamsSchema,
  CREATE,
  createParamsSchema,
  draftSchema,
  HOMES,
  OFFERS,
  type Proposal,
  RECIPIENTS,
  SET_ACTIVITY,
  SUBJECTS,
  subjectsParamsSchema,
  type LifecycleVerb,
} from "../../schemas/lifecycle";
import { type Target, targetSchema } from "../../schemas/messages";
import { messageOf } from "../base/wording";
import { disable, enable, restore, softDelete } from "../edits/lifecycle/activity";
import { attach } from "../edits/lifecycle/attach";
import { createPlugin } from "../edits/lifecycle/create";
import { offerOf, toolsToAttach } from "../edits/lifecycle/offers";
import type { Plan } from "../edits/lifecycle/plan";
import { homesFor, recipientChoice, recipientsOf, subjectChoice, subjectsOf } from "../views/lifecycle";
import type { Provider } from "../model/contracts/providers";
import type { Agent } from "../model/team/team";
import { refusal } from "./runner";
import type { Service } from "./session";

/** These requests only work out edits, so they need no trust. */
export const serveLifecycle: Service = (session) => {
  const { connection, engine } = session;

  function serve<Params>(method: string, schema: z.ZodType<Params>, handler: (params: Params) => unknown): void {
    connection.onRequest(method, (params: unknown) => {
      try {
        return handler(schema.parse(params));
      } catch (error) {
        throw refusal(messageOf(error));
      }
    });
  }
  const proposal = (plan: Plan): Proposal<WorkspaceEdit> => ({
    ...plan,
    edit: session.workspaceEdit(plan.edit),
    show: session.uriOf(plan.show),
  });
  const subject = (verb: LifecycleVerb, target: Target): Provider => only(subjectsOf(engine.projects(), verb, target));
  const pairing = (target: Target): [Provider, Agent] => {
    const provider = subject("attach", target);
    return [provider, only(recipientsOf(provider, target))];
  };

  serve(HOMES, draftSchema, (draft) => homesFor(engine.sources, engine.projects(), engine.paths, draft));
  serve(CREATE, createParamsSchema, ({ folder, ...draft }) =>
    proposal(createPlugin(engine.sources, engine.projects(), draft, folder)),
  );
  serve(SUBJECTS, subjectsParamsSchema, ({ verb, target }) =>
    subjectsOf(engine.projects(), verb, target).map((provider) => subjectChoice(provider, verb, target)),
  );
  serve(RECIPIENTS, targetSchema, (target) =>
    recipientsOf(subject("attach", target), target).map((agent) => recipientChoice(agent, target)),
  );
  serve(OFFERS, targetSchema, (target) => {
    const [provider, agent] = pairing(target);
    return toolsToAttach(provider, agent)?.map((tool) => offerOf(agent, tool)) ?? null;
  });
  serve(ATTACH, attachParamsSchema, ({ target, policies }) =>
    proposal(attach(...pairing(target), new Map(policies.map(({ tool, policy }) => [tool, policy])))),
  );
  serve(SET_ACTIVITY, activityParamsSchema, ({ verb, target, formerGrants }) => {
    const provider = subject(verb, target);
    if (provider.kind === "definition" && verb === "delete") return proposal(softDelete(provider, new Date()));
    if (provider.kind === "definition" && verb === "restore") return proposal(restore(provider));
    return proposal(verb === "disable" ? disable(provider) : enable(provider, formerGrants));
  });
  return {};
};

function only<T>([first, second]: readonly T[]): T {
  if (first === undefined || second !== undefined) throw new Error("The files have changed. Run the command again.");
  return first;
}
