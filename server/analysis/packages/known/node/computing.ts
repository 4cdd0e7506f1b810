import type { PackageFile } from "../../package-file";

/** Node's modules that stay inside the process. */
export const computing: readonly PackageFile[] = [
  {
    title: "the runtime",
    packages: [
      ...["path", "url", "crypto", "util", "os", "assert", "buffer", "querystring", "timers", "perf_hooks", "zlib"],
      ...["stream", "readline", "process", "module", "string_decoder", "console", "tty", "v8", "punycode"],
    ],
    rows: [
      { does: "write", summary: "writes a file", calls: ["{writeHeapSnapshot,writeReport,takeCoverage}"] },
      { does: "joins-paths", calls: ["^{join,resolve}", "^{posix,win32}.{join,resolve}"] },
      { does: "returns-argument", calls: ["^{promisify,callbackify,normalize}"] },
      { does: "names-temporary-folder", calls: ["^tmpdir"] },
      { does: "keeps-callback", calls: ["^{on,once}"], isPure: true },
      { does: "may-write", calls: ["^kill"], summary: "signals a process" },
      { does: "harmless", calls: ["**"], isPure: true },
    ],
  },
  {
    title: "the runtime",
    packages: ["events", "eventemitter3"],
    rows: [
      { does: "adds-listener", calls: ["*.{on,once,addListener,prependListener}"] },
      { does: "emits-event", calls: ["emit"] },
      { does: "harmless", calls: ["^*", "*.{off,remove*,*MaxListeners,listenerCount}"] },
    ],
  },
  {
    title: "the runtime",
    packages: ["async_hooks"],
    rows: [
      { does: "runs-callback", calls: ["AsyncLocalStorage.{run,exit}"] },
      // What the store holds is not followed, so calls on that are not listed.
      { does: "harmless", calls: ["^AsyncLocalStorage", "AsyncLocalStorage.{getStore,enterWith}"] },
    ],
  },
  {
    title: "the network",
    packages: ["dns", "net"],
    rows: [
      { does: "harmless", calls: ["^isIP*", "^BlockList.**"] },
      { does: "read", calls: ["{lookup,resolve,reverse}*"], summary: "looks up a host name" },
    ],
  },
];
