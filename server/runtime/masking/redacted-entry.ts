/** Which values are hidden differs between machines and releases. That alone must not count as a change. */
import { isDeepStrictEqual } from "node:util";
import { type Contract, type LockEntry, REDACTED } from "../../../schemas/lock";
import { isRecord } from "../../base/collections";
import { contractDigest, type Provider } from "../../model/contracts/providers";
import { envChain } from "../../model/team/env";
import type { Agent } from "../../model/team/team";
import { Redactor } from "./redactor";
import { secretsAround } from "./known-secrets";

/** A stored contract may hold a value that is a secret here. If it holds none, the same object is returned. */
export function withoutSecrets(contract: Contract, provider: Provider): Contract {
  const agent = agentOf(provider);
  const redactor = new Redactor(agent ? secretsAround(agent, []) : []);
  const { tools, instructions } = contract;
  const scrubbed = {
    ...contract,
    tools: tools.map((tool) => redactor.contract(tool)),
    ...(instructions !== undefined && { instructions: redactor.contract(instructions) }),
  };
  return isDeepStrictEqual(scrubbed, contract) ? contract : scrubbed;
}

/** The entry with what is secret here taken out, and with each `[redacted]` filled in where `found` shows the value. */
export function redactedAlike(
  entry: LockEntry,
  found: Contract,
  provider: Provider,
): { entry: LockEntry; heldSecret: boolean } {
  if (contractDigest(entry.contract) === contractDigest(found)) return { entry, heldSecret: false };
  const agent = agentOf(provider);
  const values = (agent ? envChain(agent) : []).flatMap((file) => [...file.entries.values()].map(({ value }) => value));
  const scrubbed = withoutSecrets(entry.contract, provider);
  const contract = filled(scrubbed, found, values) as Contract;
  const isSame = isDeepStrictEqual(contract, entry.contract);
  return { entry: isSame ? entry : { ...entry, contract }, heldSecret: !isSame && scrubbed !== entry.contract };
}

function agentOf(provider: Provider): Agent | undefined {
  return provider.kind === "server" ? provider.agent : provider.kind === "plugin" ? provider.plugin.owner : undefined;
}

function filled(old: unknown, found: unknown, values: readonly string[]): unknown {
  if (typeof old === "string") return typeof found === "string" && standsFor(old, found, values) ? found : old;
  if (Array.isArray(old) && Array.isArray(found)) {
    const counterpart = counterparts(old.map(labelOf), found.map(labelOf), values);
    return old.map((item: unknown, index) => filled(item, found[counterpart[index] ?? -1], values));
  }
  if (!isRecord(old) || !isRecord(found)) return old;
  const keys = Object.keys(found);
  const counterpart = counterparts(Object.keys(old), keys, values);
  return Object.fromEntries(
    Object.entries(old).map(([oldKey, item], index) => {
      const key = keys[counterpart[index] ?? -1] ?? oldKey;
      return [key, filled(item, found[key], values)];
    }),
  );
}

/** What pairs the items of two lists: a text itself, a tool's name, or else the place in the list. */
function labelOf(item: unknown, index: number): string {
  const label = isRecord(item) ? item.name : item;
  return typeof label === "string" ? label : `#${index}`;
}

/** For each old label, the index of the found one that it is or stands for. */
function counterparts(old: readonly string[], found: readonly string[], values: readonly string[]): number[] {
  const indexes = new Map(found.map((label, index) => [label, index]));
  const claimed = new Set(old);
  return old.map((label) => {
    if (indexes.has(label) || !label.includes(REDACTED)) return indexes.get(label) ?? -1;
    const index = found.findIndex((other) => !claimed.has(other) && standsFor(label, other, values));
    claimed.add(found[index] ?? label);
    return index;
  });
}

const LONGEST_WORD = 200;

/** A mark stands for one word or for a variable's value, so that no new sentence can hide behind it. */
function standsFor(old: string, found: string, values: readonly string[]): boolean {
  const [first = "", ...pieces] = old.split(REDACTED);
  if (pieces.length === 0 || !found.startsWith(first)) return false;
  let ends = new Set([first.length]);
  for (const piece of pieces) {
    const starts = [...ends].flatMap((at) => {
      const word = /^\S*/.exec(found.slice(at, at + LONGEST_WORD))?.[0] ?? "";
      const lengths = values.filter((value) => found.startsWith(value, at)).map(({ length }) => length);
      return [...Array(word.length + 1).keys(), ...lengths].map((length) => at + length);
    });
    ends = new Set(starts.filter((at) => found.startsWith(piece, at)).map((at) => at + piece.length));
  }
  return ends.has(found.length);
}
