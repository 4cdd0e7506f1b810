/** An npm registry on loopback. */
import { execSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { json, writeFiles } from "./files";

/** `env`, or `npmrc` as a project's file, points npm at it. With `isStalled` set, it answers nothing. */
export async function startRegistry() {
  const home = mkdtempSync(path.join(tmpdir(), "plugwright-registry-"));
  const answers = new Map();
  const server = createServer(({ url }, response) => {
    const answer = answers.get(decodeURIComponent(url));
    if (!registry.isStalled) response.writeHead(answer ? 200 : 404).end(answer ?? "{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const settings = {
    registry: origin,
    noproxy: "127.0.0.1",
    cache: path.join(home, "cache"),
    audit: "false",
    update_notifier: "false",
  };

  const registry = {
    server,
    origin,
    isStalled: false,
    npmrc: Object.entries(settings)
      .map(([key, value]) => `${key.replace("_", "-")}=${value}\n`)
      .join(""),
    env: Object.fromEntries(
      Object.entries(settings).flatMap(([key, value]) =>
        [`npm_config_${key}`, `npm_config_${key}`.toUpperCase()].map((name) => [name, value]),
      ),
    ),
    /** The package is a copy of the folder `from`, with these further `files`, and with no dependencies. */
    publish(name, version, { from, files }) {
      const cwd = mkdtempSync(path.join(home, "package-"));
      if (from) cpSync(from, cwd, { recursive: true, dereference: true });
      const manifest = from ? JSON.parse(readFileSync(path.join(from, "package.json"), "utf8")) : {};
      writeFiles(cwd, {
        ...files,
        "package.json": json({ ...manifest, name, version, dependencies: {}, scripts: {} }),
      });
      const tarball = execSync("npm pack --silent", { cwd, env: { ...process.env, ...registry.env } })
        .toString()
        .trim();
      const versions = { [version]: { name, version, dist: { tarball: `${origin}/${tarball}` } } };
      answers.set(`/${tarball}`, readFileSync(path.join(cwd, tarball)));
      answers.set(`/${name}`, json({ name, versions, "dist-tags": { latest: version } }));
    },
    close() {
      server.close().closeAllConnections();
      rmSync(home, { recursive: true, force: true });
    },
  };
  return registry;
}
