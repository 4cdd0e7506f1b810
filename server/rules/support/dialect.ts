import { runtimeAge } from "../../model/team/runtime";
import type { Team } from "../../model/team/team";
import type { Report } from "./rule";

export const DIALECT_NOTE =
  "Ravel's website shows this form, and a later release may accept it. So it is an error only when the installed package, `package.json` or `ravel.json` shows that the team runs 0.7 or older, and `info` otherwise.";

/** A form from Ravel's website is an error only where the runtime is known to refuse it. */
export function websiteForm(team: Team, report: Report): Report {
  return runtimeAge(team) === "known" ? report : { ...report, severity: "info" };
}
