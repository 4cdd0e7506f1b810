/** Reads the files of a running Ravel, which may be huge, and may be half written at any moment. */
import { isDeepStrictEqual } from "node:util";
import { type LoadEvent, loadEventSchema, proposalSchema, type RavelProposal } from "../../schemas/ravel-state";
import { LIMITS } from "../base/limits";
import { memoByKey } from "../base/memo";
import type { Sources } from "../model/team/sources";
import type { Disk } from "./disk";
import type { Files } from "./files";

/** As many bytes before the place where reading stopped show that the log is still the same one. */
const SEAM_BYTES = 256;

interface LogReading {
  /** The end of the last whole line. */
  readonly offset: number;
  readonly seam: Buffer;
  readonly loads: ReadonlyMap<string, LoadEvent>;
}

const UNREAD: LogReading = { offset: 0, seam: Buffer.alloc(0), loads: new Map() };

export function createRavelState(files: Files, disk: Disk): Pick<Sources, "pluginLoads" | "proposals"> {
  const readings = new Map<string, LogReading>();
  const lastWhole = new Map<string, readonly RavelProposal[]>();
  return {
    pluginLoads: memoByKey((path) => {
      const size = files.stamp(path)?.size;
      const reading = size ? readOn(disk, path, size, readings.get(path) ?? UNREAD) : UNREAD;
      readings.set(path, reading);
      return reading.loads;
    }, isDeepStrictEqual),
    proposals: memoByKey((path) => {
      const file = files.read(path);
      const items = file ? parsed(file.text) : [];
      // Ravel rewrites the file in place.
      if (Array.isArray(items))
        lastWhole.set(
          path,
          items.flatMap((item) => proposalSchema.safeParse(item).data ?? []),
        );
      return lastWhole.get(path);
    }, isDeepStrictEqual),
  };
}

/** Reads what was added. Of a new log, or after more than the limit, it reads the end alone and forgets the rest. */
function readOn(disk: Disk, path: string, size: number, last: LogReading): LogReading {
  const bytesAt = (start: number, end: number): Buffer => disk.readBytes?.(path, start, end) ?? Buffer.alloc(0);
  const goesOn =
    size >= last.offset &&
    size - last.offset <= LIMITS.logBytes &&
    bytesAt(last.offset - last.seam.length, last.offset).equals(last.seam);
  const start = goesOn ? last.offset : Math.max(size - LIMITS.logBytes, 0);
  const added = bytesAt(start, size);
  const loads = new Map(goesOn ? last.loads : []);
  for (const line of added.toString().split("\n")) {
    const event = line.includes('"plugin.load') ? loadEventSchema.safeParse(parsed(line)).data : undefined;
    if (event) loads.set(event.nodeId, event);
  }
  const offset = start + added.lastIndexOf("\n") + 1;
  return { offset, seam: bytesAt(Math.max(offset - SEAM_BYTES, 0), offset), loads };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
