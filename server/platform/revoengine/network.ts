import ipaddr from "ipaddr.js";

/** Why RevoEngine will not connect to this address. It connects only to public hosts, over HTTPS. */
export function addressFault({ protocol, hostname }: URL): "private-host" | "not-https" | undefined {
  if (isPrivateHost(hostname)) return "private-host";
  return protocol === "https:" ? undefined : "not-https";
}

function isPrivateHost(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(address)
    ? ipaddr.process(address).range() !== "unicast"
    : /^[^.]+\.?$|\.(?:localhost|local|internal|lan|home\.arpa)\.?$/.test(host);
}
