/** The entries of `effects` in `plugwright.json`. */
import { CALL_EFFECTS } from "../../../schemas/settings";
import { type OpenPackageCall, openPackageCallsIn } from "../../model/team/open-calls";
import type { DataNode } from "../../readers/data";
import { code, link, paragraphs, section } from "../markdown";
import type { FeatureHost, Query } from "../query";
import { heading } from "./tools";

const MEANINGS = { read: "only reads", write: "writes", destructive: "deletes or destroys something" };

/** Undefined for a node that is neither a package nor one of its calls. */
export function describeEffectsEntry({ host, project }: Query, { path }: DataNode): string | undefined {
  const [key, name, pattern, deeper] = path.map(String);
  if (key !== "effects" || name === undefined || deeper !== undefined) return undefined;
  if (pattern === undefined) {
    return paragraphs(
      heading(name, "package"),
      "Each key is the end of a call's path, such as `invoices.void`. A `*` stands for any text within a name.",
      describeOpenCalls(host, openPackageCallsIn(project).get(name) ?? []),
    );
  }
  const effect = project.settings?.root.descend(path).oneOf(CALL_EFFECTS)?.value;
  return paragraphs(
    heading(pattern, `call into ${name}`),
    effect && `A call whose path ends like this ${MEANINGS[effect]}. Plugwright takes that as proof.`,
  );
}

export function describeOpenCalls(host: FeatureHost, calls: readonly OpenPackageCall[]): string {
  const lines = calls.map(({ pattern, at }) => `${code(pattern)} at ${link(host, at)}`);
  return section("Calls with no known effect", [...new Set(lines)]);
}
