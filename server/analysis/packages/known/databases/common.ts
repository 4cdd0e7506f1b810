import type { PackageRow } from "../../package-file";
import { anyOf } from "../words";

export const QUERIES = "queries a database";

/** A column holds a date, a number or bytes as often as text. */
export const COLUMN_VALUES: PackageRow = {
  does: "harmless",
  calls: [
    anyOf(`toString toJSON valueOf toFixed toPrecision toLocaleString toISOString toUTCString toDateString
      toLocaleDateString toLocaleTimeString getTime getFullYear getMonth getDate getDay getHours getMinutes`),
  ],
};

export const LISTENERS = anyOf("on once off addListener removeListener removeAllListeners setMaxListeners");

/** A verb and every step that may follow it. The verb may have been called long before, while the plugin loaded. */
export function chain(verbs: string, steps: string): string[] {
  return [verbs, `${verbs}.**.${steps}`];
}
