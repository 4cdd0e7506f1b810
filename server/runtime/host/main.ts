/** The child process in which a `plugin.ts` runs. Node loads this same bundle again, in a thread, for its hooks. */
import { isMainThread } from "node:worker_threads";

export { initialize, load, resolve } from "./hooks";

if (isMainThread) void import("./serve").then(({ serve }) => serve());
