/** In a replay, the code draws the same random values on every run. */
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { once } from "../../../base/memo";

let source = { seed: "", draws: 0 };

export function seedRandomness(seed: string): void {
  source = { seed, draws: 0 };
  replaceRandomness();
}

/** A cipher's key stream has any length. Electron has none of the hashes that do. */
function bytes(size: number): Buffer {
  const key = crypto.createHash("sha256").update(`${source.seed} ${source.draws++}`).digest();
  return crypto.createCipheriv("aes-256-ctr", key, Buffer.alloc(16)).update(Buffer.alloc(size));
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
    randomFillSync: (target: ArrayBufferView | ArrayBuffer, offset = 0, size = target.byteLength - offset) => {
      const [buffer, start] = ArrayBuffer.isView(target) ? [target.buffer, target.byteOffset] : [target, 0];
      getRandomValues(new Uint8Array(buffer, start + offset, size));
      return target;
    },
    randomBytes: withCallback(bytes),
    randomInt: withCallback((first, second) => (second === undefined ? between(0, first) : between(first, second))),
  });
  syncBuiltinESMExports();
});
