import type { Location } from "../../base/location";
import type { SourceServer } from "../../model/servers/source-servers";
import { type Fix, fix, preferred, replace } from "../change";

const ON_STDERR = new Map([
  ["console.log", "console.error"],
  ["console.info", "console.error"],
  ["console.debug", "console.error"],
  ["process.stdout.write", "process.stderr.write"],
]);

/** `callee` is the function as a call names it. */
export function printToStderr({ project }: SourceServer, callee: Location): Fix[] {
  const other = ON_STDERR.get(project.sources.text(callee.path)?.text.slice(callee.start, callee.end) ?? "");
  return other === undefined ? [] : preferred(fix(`Use ${other}`, [replace(callee, other)]));
}
