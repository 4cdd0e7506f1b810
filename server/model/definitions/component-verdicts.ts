/** Holds each component tool's code against its safety declaration, as `access/verdicts.ts` does for a `plugin.ts`. */
import { memoByKey, memoByObject } from "../../base/memo";
import { type DeclaredOperation, type DefinitionDocument, fieldOf } from "../../readers/definition";
import type { ToolCode } from "../access/tool-code";
import { type CodeVerdict, judgeCode } from "../access/verdicts";
import type { Project } from "../team/project";
import { type ComponentSource, componentSourceOf } from "./component";

export interface JudgedComponentTool extends CodeVerdict {
  readonly operation: DeclaredOperation;
  /** False when the component's source was not found. */
  readonly hasSource: boolean;
}

/** By tool name. Empty unless the definition is of the kind `tools` and not deleted. */
export function componentVerdictsOf(
  project: Project,
  { path }: DefinitionDocument,
): ReadonlyMap<string, JudgedComponentTool> {
  return verdictsByPath(project)(path);
}

const verdictsByPath = memoByObject((project: Project) =>
  memoByKey((path): ReadonlyMap<string, JudgedComponentTool> => {
    const definition = project.sources.definition(path);
    if (definition?.kind !== "tools" || definition.isBroken || definition.state === "deleted") return new Map();
    const source = componentSourceOf(project, definition);
    return new Map(
      definition.operations.map((operation) => {
        const code = codeOf(project, definition, operation, source);
        const verdict = judgeCode(operation.safety, [code], operation.node.keyAt);
        return [operation.name, { ...verdict, operation, hasSource: source.elements !== undefined }];
      }),
    );
  }),
);

function codeOf(
  { sources }: Project,
  { root, path }: DefinitionDocument,
  operation: DeclaredOperation,
  { elements, missing }: ComponentSource,
): ToolCode {
  const { name, node } = operation;
  const code = { role: "component", at: node.keyAt, holder: undefined } as const;
  if (!elements) return { ...code, facts: undefined, unread: [missing] };
  const field = (key: string): unknown => fieldOf(operation, key)?.value;
  const named = field("entrypoint");
  const entrypoint = node === root ? undefined : typeof named === "string" ? named : name;
  const call = { elements, entrypoint, inputs: field("inputs"), inputSchema: field("inputSchema") };
  const { handler, unread } = sources.readComponent(call, sources.pluginInputs(path));
  return { ...code, facts: handler, unread };
}
