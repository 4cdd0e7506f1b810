import { PURE_HELPERS, RAVEL_PACKAGE } from "../../../../platform/ravel";
import type { PackageFile } from "../../package-file";

/** The helpers that read and write memory are followed in `handlers/memory.ts`. */
export const ravel: PackageFile = {
  title: "Ravel",
  packages: [RAVEL_PACKAGE],
  rows: [
    { does: "returns-argument", calls: ["^definePlugin"] },
    { does: "runs-callback", calls: ["^withLock"] },
    { does: "harmless", calls: PURE_HELPERS.map((name) => `^${name}`) },
  ],
};
