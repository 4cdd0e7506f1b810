/** In a replay, the code draws the same random values on every run. */
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { once } from "../../base/memo";

let source = { seed: "", draws: 0 };

export function seedRandomness(seed: string): void {
  source = { seed, draws: 0 };
  replaceRandomness();
}

function bytes(size: number): Buffer {
  return crypto.createHash("shake256", { outputLength: size }).update(`${source.seed} ${source.draws++}`).digest();
}

function fraction(): number {
  return bytes(6).readUIntBE(0, 6) / 2 ** 48;
}

function randomUUID(): string {
  return bytes(15)
    .toString("hex")
    .replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-8$4-");
}

function getRandomValues<View extends ArrayBufferView>(view: View): View {
  bytes(view.byteLength).copy(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  return view;
}

/** Node's functions give their value to a callback if the last argument is one. */
function withCallback(draw: (first: number, second?: number) => unknown): (...args: unknown[]) => unknown {
  return (...args) => {
    const callback = args.at(-1);
    const value = draw(...(args.filter((arg) => typeof arg === "number") as [number, number?]));
    if (typeof callback !== "function") return value;
    process.nextTick(callback, null, value);
    return undefined;
  };
}

const replaceRandomness = once(() => {
  const between = (min: number, max: number): number => min + Math.floor(fraction() * (max - min));
  Math.random = fraction;
  Object.assign(globalThis.crypto, { randomUUID, getRandomValues });
  Object.assign(crypto, {
    randomUUID,
    randomBytes: withCallback(bytes),
    randomInt: withCallback((first, second) => (second === undefined ? between(0, first) : between(first, second))),
  });
  syncBuiltinESMExports();
});
