import type { Location as LspLocation } from "vscode-languageserver/node";
import {
  ACCESS,
  ACCESS_MARKDOWN,
  type AccessCell,
  type AccessView,
  EXPORT,
  EXPORTABLE,
  type ExportParams,
  type ExportResult,
  GRAPH,
  type GraphView,
  IS_PLUGIN_CODE,
  type ViewParams,
} from "../../schemas/reports";
import type { Location } from "../base/location";
import { isWithin, parentOf, relative } from "../base/paths";
import { agentAccess } from "../reports/access";
import { accessMarkdown } from "../reports/access-markdown";
import { accessTable, type Labels } from "../reports/access-table";
import { accessView } from "../reports/access-view";
import { exportDefinitions } from "../reports/export";
import { graphView } from "../views/graph";
import type { Agent } from "../model/team/team";
import type { Service } from "./session";

/** Answers for Show Access, Show Dependency Graph, Export and the restart reminder. */
export const serveReports: Service = (session) => {
  const { connection, engine } = session;
  const placed = <T extends { at: Location }>(item: T): Omit<T, "at"> & { at: LspLocation } => ({
    ...item,
    at: session.locationOf(item.at),
  });
  const placedCell = ({ at, details, ...cell }: AccessCell<Location>): AccessCell<LspLocation> => ({
    ...cell,
    at: at && session.locationOf(at),
    details: details?.map(placedCell),
  });
  const agents = (): Agent[] =>
    engine
      .projects()
      .flatMap(({ teams }) => teams.flatMap((team) => team.agents))
      .filter(({ folder }) => engine.isAskedAbout(folder));
  // With several workspace folders, a label starts with the folder's name.
  const shown = (path: string): string => {
    const root = engine.paths.find((folder) => isWithin(folder, path)) ?? parentOf(path);
    return relative(engine.paths.length > 1 ? parentOf(root) : root, path) || ".";
  };
  const labels: Labels = {
    agent: ({ folder }) => shown(folder),
    place: (at) => `${shown(at.path)}:${engine.rangeOf(at).start.line + 1}`,
  };

  connection.onRequest(ACCESS, ({ filter }: ViewParams): AccessView<LspLocation> => {
    const { tables, isPartial } = accessView(agents(), labels, filter);
    return {
      isPartial,
      tables: tables.map(({ agent, warning, rows }) => ({
        agent: placedCell(agent),
        warning,
        rows: rows.map((row) => row.map(placedCell)),
      })),
    };
  });
  connection.onRequest(ACCESS_MARKDOWN, () =>
    accessMarkdown(agents().map((agent) => accessTable(agentAccess(agent), labels))),
  );
  connection.onRequest(GRAPH, ({ filter }: ViewParams): GraphView<LspLocation> => {
    const view = graphView(engine.projects(), filter);
    return { ...view, nodes: view.nodes.map(placed), edges: view.edges.map(placed) };
  });
  connection.onRequest(EXPORTABLE, () =>
    engine.projects().flatMap(({ root, layout }) => (layout.definitions.length > 0 ? [root] : [])),
  );
  connection.onRequest(EXPORT, ({ project: root, ids: uri, isNext }: ExportParams): ExportResult<LspLocation> => {
    const project = engine.projects().find((each) => each.root === root);
    if (!project) throw new Error("The project is no longer in the workspace.");
    const ids = uri === undefined ? undefined : session.pathOf(uri);
    // The map may lie outside the workspace, where nothing watches it.
    if (ids !== undefined) engine.files.refresh([ids]);
    const findings = engine.findingsIn(project);
    const result = exportDefinitions({ project, findings, includes: (path) => engine.isAskedAbout(path), ids, isNext });
    return { ...result, problems: result.problems.map(placed) };
  });
  connection.onRequest(IS_PLUGIN_CODE, ({ uri }: { uri: string }) => {
    const path = session.pathOf(uri) ?? "";
    return engine.projects().some(({ plugins }) => plugins.some(({ facts }) => facts.modules.includes(path)));
  });
  return {};
};
