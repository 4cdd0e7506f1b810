import { withPlaces } from "../../schemas/access-table";
import { ACCESS, ACCESS_MARKDOWN } from "../../schemas/protocol/access";
import { accessLabels, accessMarkdown, accessTables, accessView } from "../engine/access";
import type { Service } from "./session";

/** Show Access. */
export const serveAccess: Service = (session) => {
  const { connection, engine } = session;
  const labels = (): ReturnType<typeof accessLabels> => accessLabels(engine, (path) => session.shown(path));
  session.answer(ACCESS, ({ filter }) =>
    withPlaces(accessView(accessTables(engine, labels()), filter), (at) => session.locationOf(at)),
  );
  connection.onRequest(ACCESS_MARKDOWN, () => accessMarkdown([...accessTables(engine, labels())]));
  return {};
};
