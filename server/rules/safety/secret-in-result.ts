import { secrecyByName } from "../../base/credential-names";
import { componentVerdictsOf } from "../../model/definitions/component-verdicts";
import type { Plugin } from "../../model/team/team";
import { FILES } from "../../platform/files";
import type { ExposedSecret } from "../../readers/facts/flows";
import { pluginSource, toolSource } from "../support/examples";
import { wayNotes } from "../support/notes";
import type { Report, Rule } from "../support/rule";

const showing = (field: string): string =>
  pluginSource({ more: 'env: ["CRM_TOKEN"]', tools: [toolSource("status", `async (input, ctx) => ({ ${field} })`)] });

export const secretInResult: Rule = {
  code: "secret-in-result",
  severity: "warning",
  showsFlow: true,
  summary: "A tool gives back a secret, or throws an error that holds one.",
  explanation:
    "The model reads a tool's result and its errors. From there the secret can reach a transcript, a reply or another tool's input. Give back only whether it is set, or a few of its characters. A variable is secret by its name, unless [`env`](secrets.md#see-what-is-hidden) in `plugwright.json` says otherwise.",
  example: {
    bad: { "plugin.ts": showing("token: ctx.env.CRM_TOKEN"), ".env": "CRM_TOKEN=example\n" },
    good: { "plugin.ts": showing("hasToken: Boolean(ctx.env.CRM_TOKEN)") },
  },
  // What an action gives back goes to the person who approved it.
  handler: ({ role, exposedSecrets }, plugin) =>
    exposedSecrets.filter(({ variable }) => role === "tool" && (variable !== "*" || hasSecrets(plugin))).map(report),
  serverTool: ({ facts }) => facts.handler?.exposedSecrets.map(report) ?? [],
  definition: (definition, project) =>
    [...componentVerdictsOf(project, definition).values()]
      .flatMap(({ code }) => code.flatMap(({ facts }) => facts?.exposedSecrets ?? []))
      .map(report),
};

function hasSecrets({ facts, team }: Plugin): boolean {
  return facts.env.items.some(
    ({ value }) => (team.project.settings?.secrecyOf(value) ?? secrecyByName(value)) === "secret",
  );
}

function report({ variable, exit, at, way }: ExposedSecret): Report {
  const subject = variable === "*" ? "Each variable, secret ones included," : `The secret ${variable}`;
  const place = exit === "result" ? "the tool's result" : "an error that the tool throws";
  const other = variable === "*" ? "" : ` If it is no secret, call it "public" under "env" in ${FILES.settings}.`;
  return {
    at,
    message: `${subject} reaches ${place}, which the model reads. Leave it out.${other}`,
    related: wayNotes(subject, [
      ...way.filter((step) => step.at.start !== at.start),
      { at, message: `reaches ${place}` },
    ]),
  };
}
