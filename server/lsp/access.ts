import type { Location as LspLocation } from "vscode-languageserver/node";
import type { AccessCell } from "../../schemas/access-table";
import { ACCESS, ACCESS_MARKDOWN } from "../../schemas/protocol/access";
import type { Agent, Location } from "../engine";
import { accessLabels, accessMarkdown, accessTable, accessView, agentAccess } from "../engine/access";
import type { Service } from "./session";

/** Show Access. */
export const serveAccess: Service = (session) => {
  const { connection, engine } = session;
  const labels = accessLabels(engine, (path) => session.shown(path));
  const placedCell = ({ at, details, ...cell }: AccessCell<Location>): AccessCell<LspLocation> => ({
    ...cell,
    at: at && session.locationOf(at),
    details: details?.map(placedCell),
  });
  const agents = (): Agent[] => engine.agents().filter(({ folder }) => engine.isAskedAbout(folder));

  session.answer(ACCESS, ({ filter }) => {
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
  return {};
};
