/** The entries of `guards` in `plugwright.json`. */
import { guardTargetsOf } from "../../model/access/guard-targets";
import { safetyClassOf } from "../../model/access/safety-class";
import type { Choice, Context } from "./choice";

export function guardSnippets(): Choice[] {
  return [
    {
      label: "guard on tools",
      kind: "snippet",
      detail: "limit the tools of these names",
      value: '{\n\t"tools": [$1],\n\t"atMost": "${2|deny,ask|}",\n\t"reason": "$3"\n}',
      leadsOn: true,
    },
    {
      label: "guard on a class",
      kind: "snippet",
      detail: "limit every tool of a safety class",
      value: '{\n\t"class": "${1|destructive,external,write,undeclared|}",\n\t"atMost": "${2|ask,deny|}"\n}',
    },
  ];
}

export function guardedToolChoices({ project }: Context): Choice[] {
  return guardTargetsOf(project).tools.map((tool) => ({
    label: tool.name,
    kind: "tool",
    detail: safetyClassOf(tool).class,
  }));
}

export function exceptChoices({ project }: Context): Choice[] {
  return guardTargetsOf(project).agents.map(({ id }) => ({
    label: id || ".",
    kind: "agent",
    detail: id ? "agent" : "the root agent",
  }));
}
