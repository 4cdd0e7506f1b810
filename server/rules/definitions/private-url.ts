import ipaddr from "ipaddr.js";
import { serverDefinition } from "../support/examples";
import type { Rule } from "../support/rule";

export const privateUrl: Rule = {
  code: "private-url",
  severity: "warning",
  summary: "A definition's server is not public HTTPS.",
  explanation:
    "Such an address is fine for a local test, but RevoEngine refuses plain HTTP, and private and loopback hosts, when it connects.",
  example: {
    bad: { "crm.plugin.json": serverDefinition({}, "http://localhost:3000/mcp") },
    good: { "crm.plugin.json": serverDefinition() },
  },
  *definition({ kind, root, state }) {
    const url = root.descend(["mcpServer", "url"]).text();
    if (kind !== "mcp_server" || state === "deleted" || !url || !URL.canParse(url.value)) return;
    const { protocol, hostname } = new URL(url.value);
    const fault = isPrivateHost(hostname)
      ? "a private or local host"
      : protocol === "https:"
        ? undefined
        : "any scheme but HTTPS";
    if (fault)
      yield {
        at: url.at,
        message: `RevoEngine refuses ${fault}, so this works only in a local test. Give a public HTTPS address.`,
      };
  },
};

function isPrivateHost(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(address)
    ? ipaddr.process(address).range() !== "unicast"
    : /^[^.]+\.?$|\.(?:localhost|local|internal|lan|home\.arpa)\.?$/.test(host);
}
