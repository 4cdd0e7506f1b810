/** SDKs that need no server: each takes a transport that records what it is asked, or acts on a scratch folder. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { byHttpMethod, ID, installedPath, KEY, load, memberNames } from "./requests-methods.mjs";

/** The client and every model take the function that sends their GraphQL, so nothing needs a server. */
const linear = {
  name: "@linear/sdk",
  async *methods(folder) {
    const module = await import(pathToFileURL(installedPath(folder, "@linear/sdk/dist/index.mjs")));
    let operation;
    const request = async (document) => {
      operation ??= /\b(query|mutation) \w+/.exec(String(document))?.[1];
      throw new Error("mock");
    };
    const models = Object.entries(module).filter(
      ([name, value]) => value?.prototype instanceof module.Request && !/(Query|Mutation|Connection)$/.test(name),
    );
    for (const [name, Model] of models) {
      const model = Object.assign(Object.create(Model.prototype), { _request: request, id: ID });
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Model.prototype))) {
        if (key === "constructor" || !value) continue;
        operation = undefined;
        await (async () => value.call(model, ID, {}))().catch(() => {});
        const path =
          name === "LinearSdk" ? `LinearClient.${key}` : `LinearClient.${name[0].toLowerCase()}${name.slice(1)}.${key}`;
        yield { path, writes: operation && operation === "mutation", evidence: `it sends a ${operation}` };
      }
    }
  },
};

const twilio = {
  name: "twilio",
  async *methods(folder) {
    const { Twilio } = await load(folder, "twilio");
    const sent = [];
    const httpClient = { request: async ({ method }) => (sent.push(method), { statusCode: 400, body: {} }) };
    const client = new Twilio(`AC${"0".repeat(32)}`, KEY, { httpClient });
    const options = new Proxy(
      {},
      { get: (_, key) => (/^(limit|pageSize|done|callback|then)$/.test(String(key)) ? undefined : ID) },
    );

    async function* walk(resource, prefix) {
      for (const name of memberNames(resource)) {
        const path = `${prefix}.${name}`;
        const member = resource[name];
        if (typeof member === "function" && !member._version) {
          sent.length = 0;
          await (async () => resource[name](options))().catch(() => {});
          if (!name.startsWith("each")) yield byHttpMethod(path, sent);
        } else if (member?._version || member?._domain) {
          yield* walk(member, path);
          if (member.get) yield* walk(member(ID, ID, ID), path);
        }
      }
    }
    for (const domain of memberNames(client).filter((name) => client[name]?.baseUrl))
      for (const version of memberNames(client[domain]).filter((name) => /^v\d+$/.test(name)))
        yield* walk(client[domain][version], `default.${domain}.${version}`);
  },
};

function makeRepository(root) {
  const git = (...args) => execFileSync("git", ["-C", root, ...args], { stdio: "ignore" });
  execFileSync("git", ["init", "--quiet", "--template=", "--initial-branch=main", root]);
  git("config", "user.name", "Tester");
  git("config", "user.email", "a@example.com");
  writeFileSync(join(root, "file"), "first");
  git("add", "file");
  git("commit", "--message=first");
  git("branch", "other");
  writeFileSync(join(root, "file"), "second");
}

/** Runs each method on a fresh repository, and sees whether any of its files changed. */
const simpleGit = {
  name: "simple-git",
  async *methods(folder) {
    const { simpleGit } = await load(folder, "simple-git");
    const scratch = mkdtempSync(join(tmpdir(), "plugwright-git-"));
    const [original, root] = [join(scratch, "original"), join(scratch, "copy")];
    makeRepository(original);
    // Reading refreshes the index, so it is left out, and what is staged is asked for instead.
    const state = () =>
      readdirSync(root, { recursive: true })
        .filter((name) => name !== join(".git", "index") && statSync(join(root, name)).isFile())
        .map((name) => name + readFileSync(join(root, name), "latin1"))
        .join() + execFileSync("git", ["-C", root, "ls-files", "--stage"]);
    const skipped = /^(customBinary|env|exec|outputHandler|cwd|clone|mirror|submoduleAdd)$/;
    try {
      for (const name of memberNames(simpleGit(original)).filter((each) => !skipped.test(each))) {
        let writes;
        for (const args of [[], ["file"], ["other"], ["new", "main"]]) {
          rmSync(root, { recursive: true, force: true });
          cpSync(original, root, { recursive: true });
          const before = state();
          await (async () => simpleGit(root)[name](...args))().catch(() => {});
          // That nothing changed proves nothing: the arguments may not have suited the method.
          if (state() !== before) writes = true;
          if (writes) break;
        }
        yield { path: `simpleGit.${name}`, writes, evidence: "it changed the repository" };
      }
    } finally {
      rmSync(scratch, { recursive: true });
    }
  },
};

export const RECORDED_SDKS = [linear, twilio, simpleGit];
