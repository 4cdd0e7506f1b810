import type { PluginStatus } from "../../../schemas/remote";
import { compareText } from "../../base/collections";
import type { DefinitionDocument } from "../../readers/definition";
import type { CheckFinding } from "../definitions/obstacles";
import type { Project } from "../team/project";
import { publishObstacleFinder } from "./plan";
import { assessor } from "./status";
import type { Survey } from "./survey";

/** By id. A definition that cannot be published is `invalid`, and does not hide the others. */
export function statusesOf(
  project: Project,
  definitions: readonly DefinitionDocument[],
  survey: Survey,
  findings: readonly CheckFinding[],
): PluginStatus[] {
  const [assess, obstaclesOf] = [assessor(project, survey), publishObstacleFinder(project, findings)];
  return definitions
    .map((definition) => {
      const obstacles = obstaclesOf(definition).map(({ message }) => message);
      return assess(definition, obstacles).status;
    })
    .sort((a, b) => compareText(a.id, b.id));
}
