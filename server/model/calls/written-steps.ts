/** The names in a project's files of saved calls. They hold while a file is half typed. */
import type { CallsDocument } from "../../readers/calls";
import type { DataNode } from "../../readers/data";
import type { Project } from "../team/project";
import { type Caller, callerNamed } from "./callers";

export interface WrittenStep {
  readonly node: DataNode;
  readonly tool: DataNode<string> | undefined;
  /** Its `agent` or its `definition`. */
  readonly callerName: DataNode<string>;
  /** A text says why there is none. */
  readonly caller: Caller | string;
}

export function stepsIn(project: Project, { path, root }: CallsDocument): WrittenStep[] {
  return root
    .get("steps")
    .items()
    .flatMap((node) => writtenStep(project, path, node) ?? []);
}

export function stepsOf(project: Project): WrittenStep[] {
  return project.savedCalls().flatMap((document) => stepsIn(project, document));
}

/** Undefined until it names a caller. */
export function writtenStep(project: Project, path: string, node: DataNode): WrittenStep | undefined {
  const [agent, definition] = [node.get("agent").text(), node.get("definition").text()];
  const callerName = agent ?? definition;
  const caller = callerNamed(project, path, { agent: agent?.value, definition: definition?.value });
  return callerName && { node, tool: node.get("tool").text(), callerName, caller };
}
