/** The only code that starts processes or opens connections. The engine imports it on demand, as it is slow to load. */
export type { RunOptions } from "./run";
export { acceptAll, acceptPending } from "./accept";
export { install } from "./install";
export { syncProviders } from "./sync";
export { testProviders } from "./test";
export { replayCalls, type ReplayOptions, type ReplayTarget } from "./calls/replay";
export { memoryAfter, saveCall } from "./calls/save";
export { type CallerChoice, type MadeCall, prepareTry, runTry } from "./try/run";
