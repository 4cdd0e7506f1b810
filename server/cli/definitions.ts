/** What the commands for RevoEngine definitions share. */
import { type Engine, list, type Note, printable, type Project, quote } from "../engine";
import { exportableProjects } from "../engine/export";
import { refusal, shown } from "./shell";

/** `advice` leads the list of projects when there are several. */
export function onlyProject(engine: Engine, advice: string, projects = exportableProjects(engine)): Project {
  const [project, another] = projects;
  if (project && !another) return project;
  const quoted = (paths: readonly string[]): string => list(paths.map((path) => quote(shown(path))));
  throw new Error(
    project
      ? `Ids are unique only within a project. ${advice}: ${quoted(projects.map(({ root }) => root))}.`
      : (refusal(engine) ?? `Found no RevoEngine definition in ${quoted(engine.paths)}.`),
  );
}

export function describeProblem(engine: Engine, { at, message }: Note): string {
  const { line, character } = engine.rangeOf(at).start;
  return printable(`${shown(at.path)}:${line + 1}:${character + 1} ${message}`);
}
