import type { PackageFile } from "../../package-file";
import { anyOf, words } from "../words";

export const RETRIES: PackageFile = {
  title: "a retry",
  packages: words("p-retry async-retry promise-retry exponential-backoff ts-retry-promise"),
  checkedWith: { "p-retry": "7.1.1", "exponential-backoff": "3.1.3" },
  rows: [
    { does: "runs-callback", calls: ["^{default,backOff,retry}"] },
    { does: "keeps-callback", calls: ["^makeRetriable"] },
    { does: "harmless", calls: ["^AbortError", "<item>"] },
  ],
};

export const LIMITS: PackageFile = {
  title: "a queue or a lock",
  packages: words("p-limit p-queue bottleneck async-mutex async-lock async-sema limiter"),
  checkedWith: {
    "p-limit": "7.3.3",
    "p-queue": "9.3.5",
    bottleneck: "2.19.5",
    "async-mutex": "0.5.0",
    "async-sema": "3.1.1",
    limiter: "4.1.0",
  },
  rows: [
    { does: "runs-callback", calls: ["^default.<call>", "{add,schedule,runExclusive}"] },
    { does: "keeps-callback", calls: ["{wrap,limitFunction}"] },
    {
      does: "harmless",
      calls: [
        "^*",
        "{acquire,RateLimit}.<call>",
        anyOf(`map addAll onIdle onEmpty onSizeLessThan start pause clear clearQueue on acquire release isLocked
          waitForUnlock cancel removeTokens tryRemoveTokens`),
      ],
    },
  ],
};

export const FUNCTION_WRAPPERS: PackageFile = {
  title: "a wrapped function",
  packages: words(`p-memoize p-debounce memoize memoizee memoize-one mem moize micro-memoize fast-memoize debounce
    debounce-fn perfect-debounce throttle-debounce throttleit once onetime pify lodash.memoize lodash.debounce
    lodash.throttle lodash.once`),
  rows: [
    { does: "keeps-callback", calls: ["^{default,debounce,throttle,memoize}"] },
    { does: "runs-wrapped", calls: ["flush"] },
    { does: "harmless", calls: ["{clear,cancel,*Clear}"] },
  ],
};

export const THROTTLE: PackageFile = {
  title: "a wrapped function",
  packages: ["p-throttle"],
  rows: [
    { does: "keeps-callback", calls: ["^default.<call>"] },
    { does: "harmless", calls: ["^default"] },
  ],
};

export const TIMEOUT: PackageFile = {
  title: "a timeout",
  packages: ["p-timeout"],
  rows: [
    { does: "returns-argument", calls: ["^default"] },
    { does: "harmless", calls: ["^TimeoutError"] },
  ],
};
