import type { Location as LspLocation } from "vscode-languageserver/node";
import type { AccessCell } from "../../schemas/access-table";
import { ACCESS, ACCESS_MARKDOWN } from "../../schemas/protocol/access";
import type { Location } from "../engine";
import { accessLabels, accessMarkdown, accessTables, accessView } from "../engine/access";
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

  session.answer(ACCESS, ({ filter }) => {
    const { tables, isPartial } = accessView(accessTables(engine, labels), filter);
    return {
      isPartial,
      tables: tables.map(({ agent, rows, ...table }) => ({
        ...table,
        agent: placedCell(agent),
        rows: rows.map((row) => row.map(placedCell)),
      })),
    };
  });
  connection.onRequest(ACCESS_MARKDOWN, () => accessMarkdown([...accessTables(engine, labels)]));
  return {};
};
