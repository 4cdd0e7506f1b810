import {
  EXAMPLE_CONTRACT,
  EXAMPLE_SERVER,
  exampleServerWith,
  lockWith,
  stateAfter,
} from "../../../server/rules/support/synced";
import { json } from "../../support/files";
import { guide, http, serverDefinition, stdio, withServer } from "./support";

const named = (name) => ({ "tools.json": json({ mcpServers: { [name]: http() } }) });
const LOCKED = { ...EXAMPLE_SERVER, ...lockWith(EXAMPLE_CONTRACT) };
const MOVED = withServer(http("https://crm.example/v2"));
const GROWN = { tools: [...EXAMPLE_CONTRACT.tools, { name: "wipe", annotations: { destructiveHint: true } }] };
const offering = (inputSchema) => ({ ...EXAMPLE_SERVER, ...lockWith({ tools: [{ name: "find", inputSchema }] }) });
const EITHER = { anyOf: [{ type: "string" }, { type: "number" }] };

export default {
  "reserved-server-name": {
    reported: { "a name that Ravel does not use yet": named("mem"), "a name that its client keeps": named("ide") },
    valid: { "a longer name": named("memory") },
  },
  "relative-server-path": {
    reported: { "a relative program": withServer(stdio("./bin/crm")) },
    valid: {
      "a scoped package": withServer(stdio("npx", "-y", "@acme/crm")),
      "a path inside a container": withServer(stdio("docker", "run", "crm", "./serve.js")),
    },
  },
  "invalid-server-command": {
    reported: {
      "a command line and further arguments": withServer(stdio("node /srv/crm.js", "--quiet")),
      "a command line with quotes": withServer(stdio("sh -c 'crm serve'")),
      "a program under ~": withServer(stdio("~/srv/run")),
      "a script under ~": withServer(stdio("python3", "~/srv/crm.py")),
    },
    valid: {
      "a Windows path with a space": withServer(stdio("C:\\Program Files\\nodejs\\node.exe")),
      "a macOS path with a space": withServer(stdio("/Applications/My Server.app/run")),
      "an argument that the server may expand": withServer(stdio("npx", "-y", "files-server", "~/notes")),
    },
  },
  "contract-drift": {
    reported: {
      "a new tool that would run unattended": {
        ...LOCKED,
        ...exampleServerWith({ defaultPolicy: "auto" }),
        ...stateAfter({ found: GROWN }),
      },
    },
    valid: { "a sync that found no change": { ...LOCKED, ...stateAfter({}) } },
  },
  "sync-failed": {
    reported: {
      "a server with an earlier sync": { ...LOCKED, ...stateAfter({ error: "The server did not answer." }) },
    },
    valid: { "a server that was edited since": { ...MOVED, ...stateAfter({ error: "The server did not answer." }) } },
  },
  "invisible-tool": {
    reported: {
      "a null cursor": {
        ...EXAMPLE_SERVER,
        ...lockWith({ ...EXAMPLE_CONTRACT, invisible: ["find_contact"], invisibleBecause: "null-cursor" }),
      },
    },
    valid: {
      "a server that was edited since": {
        ...MOVED,
        ...lockWith({ ...EXAMPLE_CONTRACT, invisible: ["find_contact"], invisibleBecause: "paged" }),
      },
    },
  },
  "refused-tool": {
    reported: { "anyOf at the root": offering({ type: "object", ...EITHER }) },
    valid: { "anyOf in a parameter": offering({ type: "object", properties: { id: EITHER } }) },
  },
  "never-synced": {
    reported: {
      "a server that was edited since": { ...LOCKED, ...MOVED },
      "a skill, in a project with a lock": { ...LOCKED, ...guide("Help.") },
    },
    valid: {
      "a skill, in a project with no lock": guide("Help."),
      "a disabled definition": serverDefinition({ active: false }),
    },
  },
};
