import type { PackageFile } from "../../package-file";
import { anyOf, words } from "../words";

// These libraries hand back what they were given. A call on that, as in `find(users).destroy()`, must match no row.

const CHAIN_STEPS =
  anyOf(`map flatMap filter reject reduce find groupBy keyBy countBy sortBy orderBy uniq uniqBy compact
  flatten take chunk keys values entries toPairs fromPairs mapValues pick omit sum sumBy meanBy maxBy minBy value`);

export const COLLECTIONS: PackageFile = {
  title: "a utility library",
  packages: words("lodash lodash-es es-toolkit underscore ramda remeda radash lodash.* dot-prop"),
  checkedWith: { "@types/lodash": "4.17.28", "@types/ramda": "0.32.0", radash: "12.1.1", "es-toolkit": "1.54.0" },
  rows: [
    {
      does: "keeps-callback",
      calls: ["^{debounce,throttle,memoize,memo,once,curry,partial,partialRight,bind,after,before,wrap,tryit}"],
    },
    {
      does: "reshapes-data",
      calls: ["^{merge*,defaults*,clone*,pick*,omit*,get,assign*,toMerged,extend*,set,setWith,unset,update}"],
    },
    // These call a method by its name.
    { does: "unread", calls: ["{invoke,invokeMap,invoker,result,method,methodOf,bindKey}"] },
    { does: "harmless", calls: ["^*", "^{pipe,flow,compose,template}.<call>", `^{chain,default}.**.${CHAIN_STEPS}`] },
  ],
};

export const MERGES: PackageFile = {
  title: "a utility library",
  packages: words(`deepmerge deepmerge-ts defu extend klona clone clone-deep lodash.merge lodash.mergewith
    lodash.clonedeep lodash.defaults lodash.pick lodash.omit lodash.get`),
  rows: [{ does: "reshapes-data", calls: ["^*"] }],
};

export const TEMPLATE_TAGS: PackageFile = {
  title: "a template tag",
  packages: words("dedent ts-dedent outdent common-tags strip-indent sql-template-strings sql-template-tag"),
  rows: [{ does: "returns-text", calls: ["^*"] }],
};

export const MEMORY_CACHES: PackageFile = {
  title: "a cache in memory",
  packages: words("lru-cache quick-lru tiny-lru node-cache memory-cache @isaacs/ttlcache expiry-map"),
  checkedWith: { "lru-cache": "11.6.6", "node-cache": "5.1.2" },
  rows: [
    {
      does: "harmless",
      calls: ["^*", `^*.${anyOf("get mget peek has set mset delete del clear flushAll keys values entries getStats")}`],
    },
  ],
};

export const CONTROL_FLOW: PackageFile = {
  title: "a utility library",
  packages: words("p-map p-all p-settle p-filter p-defer immer ts-pattern neverthrow mitt"),
  rows: [
    {
      does: "harmless",
      calls: [
        "^*",
        "^{P,Result,ResultAsync}.*",
        "^match.**.{with,when,returnType,otherwise,exhaustive}",
        "{isOk,isErr,map,mapErr,andThen,orElse,match,unwrapOr}",
        "^*.{on,once,off,resolve,reject}",
      ],
    },
  ],
};
