/** The only code that starts processes or opens connections. The engine imports it on demand, as it is slow to load. */
export type { RunOptions } from "./run";
export { acceptAll, acceptPending } from "./providers/accept";
export { install } from "./processes/install";
export { syncProviders } from "./providers/sync";
export { testProviders } from "./providers/test";
export { replayCalls, type ReplayOptions, type ReplayTarget } from "./calls/replay";
export { memoryAfter, saveCall } from "./calls/save";
export { type CallerChoice, type MadeCall, prepareTry, runTry } from "./try/run";
