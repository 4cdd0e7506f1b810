/** Definitions as the request bodies that create them in RevoEngine. */
import type { ExportResult } from "../../schemas/protocol/export";
import { exportDefinitions } from "../reports/export";
import type { Engine, Location, Project } from ".";

/** The projects that have a definition in the paths that were asked for. */
export function exportableProjects(engine: Engine): Project[] {
  return engine.projects().filter(({ layout }) => layout.definitions.some((path) => engine.isAskedAbout(path)));
}

/** `ids` is the path of the file that maps ids to UUIDs. */
export function exportProject(
  engine: Engine,
  project: Project,
  { ids, isNext }: { readonly ids: string | undefined; readonly isNext: boolean },
): ExportResult<Location> {
  const findings = engine.findingsIn(project);
  return exportDefinitions({ project, findings, includes: (path) => engine.isAskedAbout(path), ids, isNext });
}
