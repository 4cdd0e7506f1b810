import { policySchema } from "../../../schemas/tools-json";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { changeText } from "../../edits/fixes/values";
import { callableNames, isSwitchedOff, policyOfCall } from "../../model/calls/callable";
import { callersAround } from "../../model/calls/callers";
import { stepsIn, type WrittenStep } from "../../model/calls/written-steps";
import type { Project } from "../../model/team/project";
import { grantsFile, jsonFile, pluginSource, toolSource } from "../support/examples";
import type { Reports, Rule } from "../support/rule";

const callsFile = (tool: string): string =>
  jsonFile({ version: 1, steps: [{ agent: ".", tool, policy: "auto", status: "ok", result: [] }] });

export const staleSavedCall: Rule = {
  code: "stale-saved-call",
  severity: "warning",
  summary: "A saved call names an agent or a tool that is gone, or expects another policy than today's.",
  explanation:
    "Such a step fails in `plugwright replay`. If the policy was changed on purpose, `plugwright replay --update` accepts it. A tool that only a run or a sync would reveal gets no finding, nor does one whose plugin is disabled. See [saved calls](try.md#save-a-call-and-replay-it).",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("order_list", "async () => []")] }),
      "tools.json": grantsFile(["order_list", "auto"]),
      "orders.calls.json": callsFile("orders_list"),
    },
    good: { "orders.calls.json": callsFile("order_list") },
  },
  project: (project) =>
    project
      .savedCalls()
      .filter(({ isBroken }) => !isBroken)
      .flatMap((document) => stepsIn(project, document).flatMap((step) => [...faultsOf(project, document.path, step)])),
};

function* faultsOf(project: Project, path: string, { node, tool, caller, callerName }: WrittenStep): Reports {
  const { sources } = project;
  if (typeof caller === "string") {
    // A definition that is half typed has no id for now.
    if (callerName.key === "definition" && project.definitions().some(({ isBroken }) => isBroken)) return;
    const ids = callersAround(project, path, callerName.key === "agent" ? "agent" : "definition").map(
      ({ id }) => id || ".",
    );
    const meant = ids.includes(callerName.value) ? undefined : nearMiss(callerName.value, ids);
    yield { at: callerName.at, message: caller, fixes: () => changeText(sources, callerName.at, meant) };
    return;
  }
  const policy = tool && policyOfCall(caller, tool.value);
  const expected = node.get("policy").oneOf(policySchema.options);
  if (tool && policy === "missing") {
    const meant = nearMiss(tool.value, callableNames(caller));
    yield {
      at: tool.at,
      message: `This step fails, because its ${String(callerName.key)} has no plugin or MCP tool named ${quote(tool.value)}.${didYouMean(meant) || " Correct the name, or remove the step."}`,
      fixes: () => changeText(sources, tool.at, meant),
    };
  } else if (tool && policy && expected && policy !== expected.value && !isSwitchedOff(caller, tool.value)) {
    yield {
      at: expected.at,
      message: `This step fails, because the policy for ${quote(tool.value)} is now ${quote(policy)}. Change the policy back or, if that is intended, run \`plugwright replay --update\`.`,
    };
  }
}
