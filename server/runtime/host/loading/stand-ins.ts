import * as zod3 from "zod/v3";
import * as zod4 from "zod/v4";
import { RAVEL_PACKAGE } from "../../../platform/ravel";
import type { HookData } from "./hooks";
import { STAND_IN_REGISTRY } from "../protocol";
import * as ravel from "../ravel/package";

/** Makes our own copies available for the packages that a fresh clone lacks. */
export function offerStandIns(zodMajor: 3 | 4): { exportNames: HookData["standIns"]; warnings: () => string[] } {
  const zod = (major: 3 | 4): { module: object; warning: string } => ({
    module: major === 3 ? zod3 : zod4,
    warning: `zod is not installed, so Plugwright's own zod ${major} stood in for it.`,
  });
  const standIns = new Map([
    ["zod", zod(zodMajor)],
    ["zod/v3", zod(3)],
    ["zod/v4", zod(4)],
    [
      RAVEL_PACKAGE,
      { module: ravel, warning: `${RAVEL_PACKAGE} is not installed, so a stand-in supplied its plugin helpers.` },
    ],
  ]);
  const warnings = new Set<string>();
  Reflect.set(globalThis, STAND_IN_REGISTRY, (specifier: string) => {
    const standIn = standIns.get(specifier);
    if (standIn) warnings.add(standIn.warning);
    return standIn?.module;
  });
  return {
    exportNames: Object.fromEntries([...standIns].map(([specifier, { module }]) => [specifier, Object.keys(module)])),
    warnings: () => [...warnings],
  };
}
