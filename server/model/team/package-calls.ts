import { groupBy } from "../../base/collections";
import type { Location } from "../../base/location";
import type { PackageCall } from "../../readers/plugin-facts";
import { handlersOf } from "./handlers";
import type { Project } from "./project";

export interface OpenCall extends PackageCall {
  readonly at: Location;
}

/** By package, the calls whose effect is not known for sure, and that an entry in `effects` would settle. */
export function openCallsOf(project: Project): ReadonlyMap<string, readonly OpenCall[]> {
  const calls = project.plugins
    .flatMap((plugin) => handlersOf(plugin))
    .flatMap(({ unread, effects }) => [...unread, ...effects.filter(({ evidence }) => evidence !== "proof")])
    .flatMap(({ packageCall, at }) => (packageCall ? [{ ...packageCall, at }] : []));
  return groupBy(calls, (call) => call.package);
}
