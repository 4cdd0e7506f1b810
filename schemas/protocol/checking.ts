import { NotificationType, RequestType0 } from "vscode-languageserver-protocol";

export interface Summary {
  readonly teams: number;
  readonly definitions: number;
  readonly errors: number;
  readonly warnings: number;
}

/** Publishes any findings that are due before it answers. */
export const SUMMARY = new RequestType0<Summary, void>("plugwright/summary");

/** Sent after each check. */
export const CHECKED = new NotificationType<Summary>("plugwright/checked");
