/** The only code that starts processes or opens connections. The engine imports it on demand, as it is slow to load. */
export type { RunOptions } from "./run";
export { acceptAll, acceptPending } from "./accept";
export { install } from "./install";
export { syncProviders } from "./sync";
export { testProviders } from "./test";
export { prepareTry, runTry } from "./try/run";
