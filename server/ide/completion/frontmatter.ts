import { startOf } from "../../base/location";
import type { Query } from "../query";
import type { Suggestion } from "./choice";

const SKELETONS = {
  agent: "---\nname: ${1:Name}\n---\n${2:What this agent does.}\n",
  process: "---\nname: ${1:Name}\nowner: $2\ndefinitionOfDone: ${3:What is true at the end.}\n---\n${4:The steps.}\n",
};

/** All that Ravel requires of an `agent.md` or a process, for one that is still empty. */
export function skeletonSuggestions({ role: { kind }, file, offset }: Query): Suggestion[] {
  if ((kind !== "agent" && kind !== "process") || !/^\w*\s*$/.test(file.text)) return [];
  const at = { ...startOf(file.path), end: file.text.trimEnd().length };
  if (offset > at.end) return [];
  const documentation = "The frontmatter and the body that Ravel requires.";
  return [{ label: kind, kind: "snippet", documentation, at, snippet: SKELETONS[kind], filter: kind }];
}
