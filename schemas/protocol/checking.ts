import { NotificationType, RequestType0 } from "vscode-languageserver-protocol";

export interface Summary {
  readonly teams: number;
  readonly definitions: number;
  readonly errors: number;
  readonly warnings: number;
}

/** Answers once all findings are published. */
export const SUMMARY = new RequestType0<Summary, void>("plugwright/summary");

/** Sent when both steps of a check are done. */
export const CHECKED = new NotificationType<Summary>("plugwright/checked");
