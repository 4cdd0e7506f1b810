import path from "node:path";
import { URI } from "vscode-uri";
import { RULE_PAGE, RULE_SCHEME } from "../../schemas/protocol/manual";
import { rulePage } from "../engine/checking";
import type { Service, Session } from "./session";

/** The manual is packaged beside `dist/`. */
const RULE_REFERENCE = URI.file(path.join(__dirname, "../docs/rules.md")).toString();

export const serveManual: Service = (session) => {
  session.answer(RULE_PAGE, ({ code }) => rulePage(code));
  return {};
};

/** Where a finding's code leads. Neither address needs the network. */
export function ruleAddress({ options }: Session, code: string): string {
  return options.hasCommands ? `${RULE_SCHEME}:/${code}.md` : `${RULE_REFERENCE}#${code}`;
}
