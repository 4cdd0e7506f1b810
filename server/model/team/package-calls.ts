import { groupBy } from "../../base/collections";
import type { Location } from "../../base/location";
import type { PackageCall } from "../../readers/plugin-facts";
import { componentVerdictsOf } from "../definitions/component-verdicts";
import { handlersOf } from "./handlers";
import type { Project } from "./project";

export interface OpenCall extends PackageCall {
  readonly at: Location;
}

/** By package, the calls whose effect is not known for sure, and that an entry in `effects` would settle. */
export function openCallsOf(project: Project): ReadonlyMap<string, readonly OpenCall[]> {
  const componentTools = project
    .definitions()
    .flatMap((definition) => [...componentVerdictsOf(project, definition).values()]);
  const calls = [...project.plugins.flatMap((plugin) => handlersOf(plugin)), ...componentTools]
    .flatMap(({ unread, effects }) => [...unread, ...effects.filter(({ evidence }) => evidence !== "proof")])
    .flatMap(({ packageCall, at }) => (packageCall ? [{ ...packageCall, at }] : []));
  return groupBy(calls, (call) => call.package);
}
