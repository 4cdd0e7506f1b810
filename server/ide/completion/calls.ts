/** The names in a file of saved calls. */
import { callableNames, policyOfCall } from "../../model/calls/callable";
import { callersAround } from "../../model/calls/callers";
import { candidatesFor } from "../../model/calls/candidates";
import { writtenStep } from "../../model/calls/written-steps";
import { toolsOfDefinition } from "../../model/definitions/tools";
import { Agent } from "../../model/team/team";
import { parametersOf } from "../hover/tools";
import type { Choice, Context } from "./choice";

export const CALLS_SOURCES = {
  "steps.*": stepSnippets,
  "steps.*.agent": agentChoices,
  "steps.*.definition": definitionChoices,
  "steps.*.tool": toolChoices,
  "steps.*.input.?": parameterChoices,
  "memory.*.agent": agentChoices,
};

function stepSnippets(): Choice[] {
  const step = (policy: string, status: string): string =>
    `{\n\t"agent": "$1",\n\t"tool": "$2",\n\t"policy": "${policy}",\n\t"status": "${status}"\n}`;
  return [
    { label: "denied call", kind: "snippet", detail: "an agent may not call a tool", value: step("deny", "denied") },
    { label: "gated call", kind: "snippet", detail: "a call waits for approval", value: step("ask", "proposed") },
  ];
}

function agentChoices({ project, file }: Context): Choice[] {
  return callersAround(project, file.path, "agent").map(({ id }) => ({
    label: id || ".",
    kind: "agent",
    detail: id ? "agent" : "the root agent",
  }));
}

function definitionChoices({ project, file }: Context): Choice[] {
  return callersAround(project, file.path, "definition").map(({ id }) => ({
    label: id,
    kind: "plugin",
    detail: "MCP server definition",
  }));
}

function toolChoices({ project, file, position: { node } }: Context): Choice[] {
  const caller = node.parent && writtenStep(project, file.path, node.parent)?.caller;
  const callers = typeof caller === "object" ? [caller] : callersAround(project, file.path, "agent");
  return callers.flatMap((each) =>
    callableNames(each).map((label): Choice => ({
      label,
      kind: "tool",
      detail: each === caller ? policyOfCall(each, label) : undefined,
    })),
  );
}

function parameterChoices({ project, file, position: { node } }: Context): Choice[] {
  const holder = node.parent?.parent;
  const { caller, tool } = (holder && writtenStep(project, file.path, holder)) ?? {};
  if (typeof caller !== "object" || !tool) return [];
  const { facts, contract } =
    (caller instanceof Agent
      ? candidatesFor(caller, tool.value)[0]
      : toolsOfDefinition(project, caller.definition)
          .tools.map((each) => ({ ...each, facts: undefined }))
          .find(({ name }) => name === tool.value)) ?? {};
  return (facts?.schema.parameters ?? parametersOf(contract?.inputSchema)).map(({ name, type }) => ({
    label: name,
    kind: "key",
    detail: type,
  }));
}
