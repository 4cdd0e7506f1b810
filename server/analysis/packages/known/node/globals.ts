import type { PackageFile } from "../../package-file";

const COMPUTING = [
  ...["Object", "Array", "String", "Number", "Boolean", "BigInt", "Symbol", "Math", "JSON", "Date", "RegExp", "Intl"],
  ...["*Error", "DOMException", "Promise", "WeakSet", "WeakRef", "Map", "Set", "URL", "URLSearchParams", "Headers"],
  ...["Request", "Response", "FormData", "Blob", "File", "Buffer", "*Array", "ArrayBuffer", "DataView", "Text*coder"],
  ...["*Stream", "Abort*", "crypto", "performance", "console", "atob", "btoa", "parse{Int,Float}", "is{NaN,Finite}"],
  ...[
    "{en,de}codeURI*",
    "escape",
    "unescape",
    "queueMicrotask",
    "{set,clear}{Timeout,Interval,Immediate}",
    "DOMParser",
  ],
];

export const globals: PackageFile = {
  title: "the runtime",
  packages: ["globalThis"],
  rows: [
    { does: "write", summary: "writes a file", calls: ["^process.report.writeReport"] },
    { does: "unread", calls: ["^WebSocket", "^WebSocket.send"] },
    { does: "http-request", calls: ["^fetch"] },
    { does: "keeps-callback", calls: ["^process.{on,once}", "^console.*"], isPure: true },
    { does: "reshapes-data", calls: ["^structuredClone"] },
    { does: "may-write", calls: ["^process.kill"], summary: "signals a process" },
    { does: "runs-code", calls: ["^{eval,Function}"] },
    { does: "unread", calls: ["^process.{send,emit,binding,dlopen}", "^{eval,Function}.**"] },
    { does: "harmless", calls: COMPUTING.map((name) => `^${name}.**`), isPure: true },
    {
      does: "harmless",
      calls: ["^{process,fetch}.**", "^Reflect.{has,ownKeys,*Metadata,getPrototypeOf}"],
      isPure: true,
    },
  ],
};
