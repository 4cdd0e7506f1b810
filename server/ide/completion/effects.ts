/** The keys of `effects` in `plugwright.json`, from the calls that could not be judged. */
import { groupBy } from "../../base/collections";
import { count } from "../../base/wording";
import { openPackageCallsIn } from "../../model/team/open-calls";
import { describeOpenCalls } from "../hover/declared-effects";
import type { Choice, Context } from "./choice";

export function packageChoices({ host, project }: Context): Choice[] {
  return [...openPackageCallsIn(project)].map(([name, calls]) => ({
    label: name,
    kind: "key",
    detail: `${count(new Set(calls.map(({ pattern }) => pattern)).size, "call")} with no known effect`,
    documentation: describeOpenCalls(host, calls),
    value: "{\n\t$1\n}",
    leadsOn: true,
  }));
}

export function callChoices({ host, project, position }: Context): Choice[] {
  const inPackage = openPackageCallsIn(project).get(String(position.node.parent?.key)) ?? [];
  return [...groupBy(inPackage, ({ pattern }) => pattern)].map(([pattern, calls]) => ({
    label: pattern,
    kind: "key",
    detail: "call with no known effect",
    documentation: describeOpenCalls(host, calls),
    value: '"$1"',
    leadsOn: true,
  }));
}
