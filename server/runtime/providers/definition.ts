import type { Contract, ToolContract } from "../../../schemas/lock";
import { safetySchema } from "../../../schemas/safety";
import { compareText, isRecord } from "../../base/collections";
import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { type DefinitionProvider, digestOf, instructionsOf } from "../../model/contracts/providers";
import { refusalsWithDependencies } from "../../model/definitions/refusals";
import type { DeclaredOperation } from "../../readers/definition";
import { refuseDeepTool } from "./contract";
import { Redactor } from "../masking/redactor";
import { ProviderError } from "../run";
import { secretsWrittenIn } from "../masking/known-secrets";

const MOST_FAULTS = 5;
const PLACEHOLDER_ID =
  /^\s*(?:todo|tbd|fixme|x{3,}|\.{3}|\?+|<.*>|[0-]+|(?:change|replace)[-_ ]?me|your[-_ ].*)\s*$|^(?:todo|fixme):/i;

/** Validates a component, skill or package with all that it depends on, and gives its contract. Nothing runs. */
export function definitionContract(provider: DefinitionProvider): Contract {
  const { project, definition } = provider;
  const faults = refusalsWithDependencies(definition, project)
    // A server at a local address is fine for a test on this machine.
    .filter(({ stage }) => stage !== "connect")
    .map(({ at, message }) =>
      at.path === definition.path ? message : `${relative(project.root, at.path)}: ${message}`,
    );
  if (faults.length > 0) throw new ProviderError(faults.slice(0, MOST_FAULTS).join("\n"));

  const { guide, operations, dependencies } = definition;
  const tools = guide ? [] : operations.map(toolContract);
  tools.forEach(refuseDeepTool);
  return new Redactor(secretsWrittenIn(definition)).data({
    tools: tools.sort((a, b) => compareText(a.name, b.name)),
    ...(guide && {
      content: digestOf(instructionsOf(provider)),
      dependencies: dependencies.map(({ value }) => value).sort(),
    }),
  });
}

/** Only an instance knows which components exist, but an obvious placeholder gets a warning. */
export function definitionWarnings({ definition: { root, guide } }: DefinitionProvider): string[] {
  const componentId = root.get("componentId").text()?.value ?? "";
  if (guide || !PLACEHOLDER_ID.test(componentId)) return [];
  return [
    `The "componentId" ${quote(componentId)} looks like a placeholder. Set it to the id of a component on your RevoEngine instance, or its tools will not run.`,
  ];
}

function toolContract({ name, blocks }: DeclaredOperation): ToolContract {
  const merged = (keys: readonly string[]): Record<string, unknown> => {
    const fields: Record<string, unknown> = {};
    for (const [key, { value }] of blocks.flatMap((block) => block.entries())) {
      const earlier = fields[key];
      const isMerged = key === "approvalPolicy" && isRecord(earlier) && isRecord(value);
      if (keys.includes(key)) fields[key] = isMerged ? { ...earlier, ...value } : value;
    }
    return fields;
  };
  return {
    name,
    ...merged(["alias", "title", "description", "inputSchema", "outputSchema"]),
    safety: merged(Object.keys(safetySchema.shape)),
  };
}
