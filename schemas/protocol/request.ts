import { RequestType } from "vscode-languageserver-protocol";
import type * as z from "zod";

/**
 * A request from the client to the server. The compiler checks its params and result on both sides.
 * Any editor may send it, so the server also checks the params against `schema`.
 */
export class ServerRequest<Schema extends z.ZodType, Result> extends RequestType<z.input<Schema>, Result, void> {
  constructor(
    method: string,
    readonly schema: Schema,
  ) {
    super(method);
  }
}
