import { ATTACH_DEBUGGER } from "../../schemas/protocol/try";
import type { RunOptions } from "../engine";
import type { Session } from "./session";

/** With `debug`, each call of a plugin waits for the editor's debugger. */
export function withDebugger({ connection }: Session, options: RunOptions, debug: boolean | undefined): RunOptions {
  const onInspector = async (url: string): Promise<void> => {
    if (!(await connection.sendRequest(ATTACH_DEBUGGER, { url })))
      throw new Error("Nothing ran, because the editor's JavaScript debugger did not attach.");
  };
  return debug ? { ...options, onInspector } : options;
}
