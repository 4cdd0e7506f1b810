import { EXPORT, EXPORTABLE } from "../../schemas/protocol/export";
import { exportableProjects, exportProject } from "../engine/export";
import type { Service } from "./session";

/** Export for RevoEngine. */
export const serveExport: Service = (session) => {
  const { connection, engine } = session;
  connection.onRequest(EXPORTABLE, () => exportableProjects(engine).map(({ root }) => root));
  session.answer(EXPORT, ({ project: root, ids: uri, isNext }) => {
    const project = engine.projects().find((each) => each.root === root);
    if (!project) throw new Error("The project is no longer in the workspace.");
    const ids = uri === undefined ? undefined : session.pathOf(uri);
    // The map may lie outside the workspace, where nothing watches it.
    if (ids !== undefined) engine.files.refresh([ids]);
    const result = exportProject(engine, project, { ids, isNext });
    return { ...result, problems: session.placed(result.problems) };
  });
  return {};
};
