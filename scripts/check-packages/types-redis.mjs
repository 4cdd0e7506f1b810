// Redis flags each of its commands as `write` or `readonly`, and @ioredis/commands carries those flags.
import { createRequire } from "node:module";
import path from "node:path";

const QUIET = ["read", "harmless"];

export function checkRedisFlags(folder, files, { rowFor }) {
  const file = files.find(({ packages }) => packages.includes("ioredis"));
  if (!file) return [];
  const { list, hasFlag } = createRequire(path.join(folder, "package.json"))("@ioredis/commands");
  return list.flatMap((command) => {
    const does = rowFor(file, ["Redis", ...command.split(".")], "anyCase")?.does;
    if (hasFlag(command, "write") && QUIET.includes(does)) return `redis: ${command} writes, but its row says ${does}.`;
    if (hasFlag(command, "readonly") && does !== undefined && does !== "read")
      return `redis: ${command} only reads, but its row says ${does}.`;
    return [];
  });
}
