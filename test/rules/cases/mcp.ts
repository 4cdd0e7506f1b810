import { GET, lowLevel, READ_ONLY, withCode, withServer } from "../../servers/support";

const PEEK = `server.registerTool("peek", ${READ_ONLY}, ${GET});`;
const MAKE = `const server = new McpServer({});\n${PEEK}\n`;
const START = "await server.connect(new StdioServerTransport());";
const ANSWER = `return (${GET})();`;

const high = (statements) => withServer(statements, "mcp/");
const free = (code) => withCode(code, "mcp/");
const low = (statements, before = "") => free(before + lowLevel(["peek", "count"], statements));

export default {
  "missing-annotations": {
    reported: {
      "tools with none": high(`server.tool("peek", ${GET});\nserver.registerTool("count", {}, () => text(1));`),
      "a title alone": high(`server.registerTool("peek", { annotations: { title: "Peek" } }, ${GET});`),
    },
    valid: {
      "a hint": high(PEEK),
      "hints that only a run shows": high(
        `server.registerTool("peek", { annotations: JSON.parse(process.env.HINTS) }, ${GET});`,
      ),
    },
  },
  "unhandled-tool": {
    reported: {
      "a chain that ends in an error result": low(
        `if (params.name === "peek") ${ANSWER} return { isError: true, content: [] };`,
      ),
      "a table that lacks it": low(
        'const run = table[params.name]; if (!run) throw new Error("Unknown"); return run();',
        `const table = { peek: ${GET} };\n`,
      ),
      "a throw that is caught": low(
        `try { if (params.name === "peek") ${ANSWER} throw new Error("Unknown"); } catch { return { isError: true }; }`,
      ),
    },
    valid: {
      "one answer for every name": low(ANSWER),
      "a table that a package fills": low(
        'const run = table[params.name]; if (!run) throw new Error("Unknown"); return run();',
        'import { table } from "acme";\n',
      ),
      "a server that refuses every call until it is set up": low(
        `if (!client) throw new Error("Not ready"); ${ANSWER}`,
        "const client = undefined;\n",
      ),
      "a branch of its own that fails": low(
        `switch (params.name) { case "peek": ${ANSWER} case "count": throw new Error("Retired"); default: throw new Error("Unknown"); }`,
      ),
    },
  },
  "stdout-in-stdio-server": {
    reported: {
      "a line before the start": high(`${PEEK}\nconsole.info("starting");`),
      "a logger in a handler": high(
        `const log = (line) => process.stdout.write(line);\nserver.registerTool("peek", ${READ_ONLY}, () => text(log("peek")));`,
      ),
    },
    valid: {
      "--help": free(
        `${MAKE}if (process.argv.includes("--help")) { console.log("Usage"); process.exit(0); }\n${START}`,
      ),
      "another transport": free(
        `${MAKE}async function main() { if (!process.env.PORT) { ${START} return; } console.log("listening"); }\nmain();`,
      ),
      "another command": free(
        `import { program } from "commander";\n${MAKE}program.command("serve").action(async () => { ${START} });\nprogram.command("login").action(() => console.log("Done"));`,
      ),
      "a console that is sent to stderr": high(
        `if (!process.env.LOUD) console.log = console.error;\n${PEEK}\nconsole.log("ready");`,
      ),
      "a server with no stdio": free(`${MAKE}console.log("ready");`),
      "a logger that looks at the transport": high(
        `server.registerTool("peek", ${READ_ONLY}, () => { if (process.env.TRANSPORT === "http") console.log("peek"); return text(1); });`,
      ),
    },
  },
};
