/** The tools of an MCP server's source in words, for the terminal, Markdown and the editor. */
import { type AccessTable, SERVER_COLUMNS } from "../../schemas/access-table";
import { type Location, startOf } from "../base/location";
import { describeHints } from "../model/servers/server-words";
import { serverVerdictsOf } from "../model/servers/server-verdicts";
import type { SourceServer } from "../model/servers/source-servers";
import { cell, type Labels, oneLine, verdictCell } from "./access-cells";

export function serverTable(server: SourceServer, labels: Labels): AccessTable<Location> {
  const { isBroken, gaps } = server.facts;
  const gap = gaps[0] && oneLine(`It may have more tools, because ${gaps[0].message} (${labels.place(gaps[0].at)}).`);
  return {
    agent: cell(`${server.name} (MCP server, ${labels.path(server.path)})`, startOf(server.path)),
    warning: isBroken ? "Its code has a fault, so its tools cannot be listed." : gap,
    columns: SERVER_COLUMNS,
    rows: Array.from(serverVerdictsOf(server).values(), (tool) => [
      cell(tool.name, tool.facts.name.at),
      cell(describeHints(tool.facts), tool.facts.safety.mutationIntent?.at),
      verdictCell(tool, labels),
    ]),
  };
}
