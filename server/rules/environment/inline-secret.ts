import { flatMap } from "../../base/collections";
import { findSecrets } from "../../base/secrets";
import { moveSecret } from "../../edits/fixes/secrets";
import { contentFileOf } from "../../model/definitions/content";
import { inlineSecrets } from "../../model/team/inline-secrets";
import { serverFile } from "../support/examples";
import type { Rule } from "../support/rule";

const sending = (token: string, more?: object): string =>
  serverFile({ type: "http", url: "https://crm.example/mcp", headers: { Authorization: `Bearer ${token}` } }, more);

const FAULT = "A credential is written here, where everyone with the repository can read it.";
const REVOKE = "If it was ever committed, revoke it.";
const IN_PROSE = `${FAULT} The model reads this text too. Remove it, and revoke it.`;

export const inlineSecret: Rule = {
  code: "inline-secret",
  severity: "warning",
  summary: "A credential is written into a header, URL, argument, description or content.",
  explanation:
    "A credential is recognised by a well-known token format, or by a name such as `Authorization` or `--api-key`. The report never repeats it. Under Ravel, use `${KEY}` and `.env`; under RevoEngine, a Secret or the vault.",
  example: {
    bad: { "tools.json": sending("sample-credential-0123456789") },
    good: { "tools.json": sending("${CRM_KEY}", { env: ["CRM_KEY"] }) },
  },
  *agent(agent) {
    const { config } = agent;
    if (config?.isBroken !== false) return;
    for (const text of flatMap(config.servers, ({ node }) => inlineSecrets(node))) {
      yield {
        at: text.at,
        message: `${FAULT} Move it to .env and write \${KEY} in its place. ${REVOKE}`,
        fixes: () => moveSecret(agent, text),
      };
    }
    for (const { at } of flatMap(config.grants, ({ node }) => inlineSecrets(node.get("description"))))
      yield { at, message: IN_PROSE };
  },
  *plugin({ facts }) {
    for (const { description } of facts.tools.items) {
      if (description && findSecrets(description.value).length > 0) yield { at: description.at, message: IN_PROSE };
    }
  },
  *definition(definition, project) {
    for (const { at, path } of inlineSecrets(definition.root)) {
      yield {
        at,
        message:
          path[0] === "mcpServer" ? `${FAULT} Store it as a RevoEngine Secret and give its id. ${REVOKE}` : IN_PROSE,
      };
    }
    const { path, text } = contentFileOf(project, definition)?.file ?? { path: "", text: "" };
    for (const range of findSecrets(text)) yield { at: { path, ...range }, message: IN_PROSE };
  },
};
