/** The calls whose effect is not known for sure, and how the author can settle each. */
import { groupBy } from "../../base/collections";
import type { Location } from "../../base/location";
import { memoByObject } from "../../base/memo";
import type { Effect, PackageCall, Settleable, UnreadCode } from "../../readers/facts/code";
import { componentVerdictsOf } from "../definitions/component-verdicts";
import { serverVerdictsOf } from "../servers/server-verdicts";
import { sourceServersOf } from "../servers/source-servers";
import { handlersOf } from "./handlers";
import type { Project } from "./project";

export interface OpenCall extends Settleable {
  readonly tool: string;
  readonly at: Location;
  /** The call itself and those that are known to lead to it. */
  readonly places: readonly Location[];
}

export interface OpenPackageCall extends PackageCall {
  readonly at: Location;
}

/** The narrowest way. Undefined where only a change to the code will do. */
export function wayToSettle({
  runsInput,
  routes,
  packageCall,
  markAt,
}: Settleable): "routes" | "effects" | "comment" | undefined {
  if (runsInput) return undefined;
  if (routes) return "routes";
  if (packageCall && !packageCall.isGeneric) return "effects";
  return markAt && "comment";
}

export const openCallsIn = memoByObject((project: Project): OpenCall[] => {
  const componentTools = project
    .definitions()
    .flatMap((definition) => [...componentVerdictsOf(project, definition)].map(([name, tool]) => ({ ...tool, name })));
  const serverTools = sourceServersOf(project).flatMap((server) => [...serverVerdictsOf(server).values()]);
  return [...project.plugins.flatMap((plugin) => handlersOf(plugin)), ...componentTools, ...serverTools].flatMap(
    ({ name, unread, effects }) =>
      [...unread, ...effects.filter(({ evidence }) => evidence !== "proof")].map((call) => ({
        ...call,
        tool: name,
        places: placesOf(call),
      })),
  );
});

/** By package, those that an entry in `effects` could name. */
export function openPackageCallsIn(project: Project): ReadonlyMap<string, readonly OpenPackageCall[]> {
  const calls = openCallsIn(project).flatMap(({ packageCall, at }) => (packageCall ? [{ ...packageCall, at }] : []));
  return groupBy(calls, (call) => call.package);
}

function placesOf(call: UnreadCode | Effect): Location[] {
  return [call.at, ...(call.markAt ? [call.markAt] : []), ...("path" in call ? call.path.map(({ at }) => at) : [])];
}
