/** What the editor last read from an instance. It is held in memory only, and compared anew as the files change. */
import type { StatusReport } from "../../schemas/remote";
import { getOrAdd, memo } from "../base/memo";
import { currentDefinitions } from "../model/instance/plan";
import { statusesOf } from "../model/instance/statuses";
import type { Survey } from "../model/instance/survey";
import type { TreeNode } from "../views/tree";
import { instanceTree } from "../views/tree-instance";
import type { Engine, Project } from ".";

type TimedStatus = StatusReport & { readonly time: string };

interface InstanceReading {
  readonly survey: Survey;
  /** A project is built anew when a file is created or deleted. */
  readonly statuses: WeakMap<Project, () => TimedStatus>;
}

/** By the project's root. */
const readings = new WeakMap<Engine, Map<string, InstanceReading>>();

/** A partial reading is merged into the earlier one, and keeps that one's time. */
export function rememberReading(engine: Engine, project: Project, survey: Survey): void {
  const byRoot = getOrAdd(readings, engine, () => new Map<string, InstanceReading>());
  const earlier = byRoot.get(project.root)?.survey;
  const kept = [...(earlier?.origin === survey.origin ? earlier.counterparts : [])].filter(
    ([id]) => !survey.counterparts.has(id) && project.definitionWithId(id),
  );
  const time = earlier && kept.length > 0 ? earlier.time : survey.time;
  const counterparts = new Map([...kept, ...survey.counterparts]);
  byRoot.set(project.root, { survey: { ...survey, time, counterparts }, statuses: new WeakMap() });
}

/** Undefined before any reading. */
export function lastStatus(engine: Engine, project: Project): TimedStatus | undefined {
  const reading = readings.get(engine)?.get(project.root);
  if (!reading) return undefined;
  const { survey, statuses } = reading;
  const compare = (): TimedStatus => {
    const read = currentDefinitions(project).filter(({ id }) => id && survey.counterparts.has(id.value));
    const plugins = statusesOf(project, read, survey, engine.findingsIn(project));
    return { instance: survey.origin, time: survey.time, plugins };
  };
  return getOrAdd(statuses, project, () => memo(compare))();
}

export function instanceRows(engine: Engine, now: number): TreeNode[] {
  return engine.projects().flatMap((project) => {
    const status = lastStatus(engine, project);
    return status ? instanceTree(project, status, now) : [];
  });
}
