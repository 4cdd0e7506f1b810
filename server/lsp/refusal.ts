import { LSPErrorCodes, ResponseError } from "vscode-languageserver/node";

/** An error whose message reaches the user as it is. */
export function refusal(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, message);
}
