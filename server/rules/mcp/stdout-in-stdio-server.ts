import type { Located } from "../../base/location";
import { printToStderr } from "../../edits/fixes/stdout";
import type { SourceServer } from "../../model/servers/source-servers";
import { serverFiles, serverTool } from "../support/examples";
import type { Report, Rule } from "../support/rule";

const logging = (method: string): Record<string, string> =>
  serverFiles(serverTool("ping", 'async () => text("pong")', "{ readOnlyHint: true }"), `console.${method}("ready");`);

export const stdoutInStdioServer: Rule = {
  code: "stdout-in-stdio-server",
  severity: "warning",
  summary: "An MCP server that speaks over stdio prints to stdout.",
  explanation:
    "Stdout carries the protocol, so a client reads the printed line as a broken message, and some then drop the connection. Print to stderr instead. Output that comes only with `--help` or with another transport is left alone.",
  example: { bad: logging("log"), good: logging("error") },
  server: (server) => server.facts.prints.map((print) => report(server, print)),
  serverTool: ({ server, facts }) => facts.prints.map((print) => report(server, print)),
};

function report(server: SourceServer, { value: name, at }: Located<string>): Report {
  const { stdio } = server.facts;
  return {
    at,
    message: `${name} prints to stdout, which carries this server's protocol, so a client gets a broken message. Print to stderr instead.`,
    related: stdio && [{ at: stdio, message: "The server speaks over stdio." }],
    fixes: () => printToStderr(server, at),
  };
}
