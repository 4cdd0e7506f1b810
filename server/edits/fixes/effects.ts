import { CALL_EFFECTS } from "../../../schemas/settings";
import { isDefined, uniqueBy } from "../../base/collections";
import { child } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Project } from "../../model/team/project";
import { FILES } from "../../platform/files";
import type { PackageCall } from "../../readers/plugin-facts";
import { type Fix, fix } from "../change";
import { mergeJsonFile } from "../text/data";

/** Each call brings three fixes. The next calls get theirs once these are settled. */
const MOST_CALLS = 3;

/** Writes an entry of `effects`. It counts as proof and only the author knows it, so none of these is safe. */
export function recordEffects({ root, sources }: Project, calls: readonly (PackageCall | undefined)[]): Fix[] {
  return uniqueBy(calls.filter(isDefined), (call) => `${call.package} ${call.pattern}`)
    .slice(0, MOST_CALLS)
    .flatMap(({ package: name, pattern }) =>
      CALL_EFFECTS.flatMap((effect) =>
        fix(
          `Record ${quote(pattern)} of ${quote(name)} as "${effect}" in ${FILES.settings}`,
          mergeJsonFile(sources, child(root, FILES.settings), { effects: { [name]: { [pattern]: effect } } }),
        ),
      ),
    );
}
