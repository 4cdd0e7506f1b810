import { REDACTED } from "../../../schemas/lock";
import type { Agent } from "../../model/team/team";
import { secretsAround } from "./known-secrets";
import { withoutCredentials } from "./named-credentials";
import { Redactor } from "./redactor";

const LONGEST_TEXT = 300;

/** An error that Ravel stored in clear, on one line. It may echo a variable, or a credential in the call's `input`. */
export function maskedRavelText(agent: Agent, text: string, input?: unknown): string {
  const inInput: string[] = [];
  withoutCredentials(input, (secret) => (inInput.push(secret), secret));
  const named = agent.team.plugins.flatMap(({ facts }) => facts.env.items.map(({ value }) => value));
  const redactor = new Redactor([...secretsAround(agent, named), ...inInput]);
  const line = withoutCredentials(redactor.message(text), () => REDACTED)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT)}…` : line;
}
