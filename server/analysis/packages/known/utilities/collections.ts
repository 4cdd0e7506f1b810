import type { PackageFile } from "../../package-file";
import { words } from "../words";

export const COLLECTIONS: PackageFile = {
  title: "a utility library",
  packages: words("lodash lodash-es es-toolkit underscore ramda remeda radash"),
  checkedWith: { "@types/lodash": "4.17.28", "es-toolkit": "1.54.0" },
  rows: [
    {
      does: "keeps-callback",
      calls: ["^{debounce,throttle,memoize,memo,once,curry,partial,partialRight,bind,after,before,wrap,tryit}"],
    },
    { does: "reshapes-data", calls: ["^{merge*,defaults*,clone*,pick*,omit*,get,assign*,toMerged}"] },
    // These call a method by its name.
    { does: "unread", calls: ["{invoke,invokeMap,invoker,result,method,methodOf,bindKey}"] },
    { does: "harmless", calls: ["**"] },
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
