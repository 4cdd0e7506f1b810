/** Members of a client, a module or the global object that the code itself assigns. */
import { getOrAdd } from "../../base/memo";
import type { Machine } from "./machine";
import { hasNewShape } from "./shapes";
import { chainOf, type External, type Mutable, type Property, UNDEFINED, type Value } from "./values";

const OF_MODULES: Mutable = { region: 0 };
const ofClients = new WeakMap<External, Mutable>();

/** What a watch reads, since a member may have no patch yet. A client made in one round is not that of the next. */
function watchedFor({ region }: Machine, member: External): Mutable {
  let made: External | undefined = member;
  while (made && !made.args) made = made.parent;
  return made ? getOrAdd(ofClients, made, () => ({ region })) : OF_MODULES;
}

/** What the code has assigned to this member of a client, a module or the global object. */
export function patchOf(machine: Machine, member: External): Value | undefined {
  machine.watches.read(watchedFor(machine, member), member.path);
  if (machine.patches.size === 0) return undefined;
  const { holder, path } = patchAddress(member);
  return machine.patches.get(holder)?.properties.get(path)?.value;
}

function patchAddress(member: External): { holder: External | string; path: string } {
  const made = chainOf(member).find((link) => link.args);
  return { holder: made ?? member.module, path: member.path.slice(made?.path.length ?? 0) };
}

export function patch(machine: Machine, member: External, property: Property | undefined): void {
  const { holder, path } = patchAddress(member);
  // The environment is tracked by its keys, and may be set outside the code too.
  if (/\benv\./.test(path)) return;
  const patches = getOrAdd(machine.patches, holder, () => machine.object({}, { region: 0 }));
  const { hasChangedState } = machine;
  const before = patches.properties.get(path)?.value;
  machine.setProperty(patches, path, property);
  if (typeof holder !== "string") machine.observer?.changed(holder);
  if (hasNewShape(before, patches.properties.get(path)?.value ?? UNDEFINED))
    machine.watches.wrote(watchedFor(machine, member), member.path, "adds");
  if (typeof holder !== "string") machine.hasChangedState = hasChangedState;
}
