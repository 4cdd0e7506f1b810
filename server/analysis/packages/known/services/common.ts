import type { PackageRow } from "../../package-file";

/** To get a token or a session changes none of the service's data, whatever the call is named. */
export function signingIn(calls: readonly string[]): PackageRow {
  return { does: "read", summary: "signs in", calls };
}
