import { describe, expect, test } from "vitest";
import { applyFix, offersIn } from "../edits/harness";
import { project } from "../runtime/support";
import { plugwright } from "../support/cli";
import { findingsIn } from "../support/engine";
import { grants, team } from "../support/files";
import { checked, deskWith } from "./flows";

const CODE = "unsafe-input";
const AUTH = "{ headers: { authorization: `Bearer ${ctx.env.API_KEY}` } }";
const rows = (samples) => samples.map((sample) => [sample].flat());

/** For each place: code that is reported, careful code that is verified, and careful code that is only not reported. */
const PLACES = {
  "a shell line": {
    reported: [
      "execSync(`git log ${q}`)",
      'execSync("ls " + q.trim().toLowerCase())',
      'execSync(`du -sh "${q}"`)',
      "execSync(`du -sh '${q}'`)",
      'execSync(`du -sh "${q.replace(/"/g, \'\\\\"\')}"`)',
      "execSync(`ls ${JSON.stringify(q)}`)",
      'const run = (words) => execSync(["ls", ...words].join(" ")); run(["-l", q])',
      'const words = ["ls"]; if (on) words.push(q); execSync(words.join(" "))',
      'spawn("ls", [q], { shell: true })',
      'execFileSync("bash", ["-c", `ls ${q}`])',
      'execFileSync("ssh", ["box", "ls", q])',
      'if (!q || q.length > 80 || typeof q !== "string") throw new Error("No."); execSync(`ls ${q}`)',
      'if (q !== "all") execSync(`ls ${q}`)',
      "execSync(`ls ${{ ...input }.q}`)",
      "execSync(q)",
      ["if (seen.has(q)) return 1; execSync(`ls ${q}`); seen.add(q)", { top: "const seen = new Set();" }],
      ["execSync(`ls ${q}`)", { q: "z.string().refine((text) => text.trim().length > 0)" }],
      ["execSync(`ls ${q.folder}`)", { q: "z.object({ folder: z.string() })" }],
      ["for (const each of q) execSync(`ls ${each}`)", { q: "z.array(z.string())" }],
      ["execSync(`curl ${q}`)", { q: "z.string().url()" }],
      ["execSync(`ls ${q}`)", { q: "z.string().regex(/^[a-z]+/)" }],
      ["execSync(`systemctl restart ${q}`)", { intent: "destructive" }],
      ["execSync(`kubectl exec web -c ${q} -- reboot`)", { intent: "destructive" }],
      "spawn(q, [])",
    ],
    verified: [
      'execFileSync("du", ["-sh", "--", q])',
      "await $`ls ${q}`",
      "execSync(`git log -n ${Number(q)}`)",
      "execSync(`git log -n ${q.length} --skip ${+q}`)",
      ["execSync(`ls ${quote([q])}`)", { top: 'import { quote } from "shell-quote";' }],
      "execSync(`ls ${q ? '-l' : ''} ${q && '-a'}`)",
      "execSync(`ls '${q.replace(/'/g, \"'\\\\''\")}'`)",
      'execSync(`ls ${q.replace(/[^\\w.-]/g, "")}`)',
      'if (!/^[\\w-]+$/.test(q)) throw new Error("No."); execSync(`ls ${q}`)',
      'if (!["a", "b"].includes(q)) return "No."; execSync(`ls ${q}`)',
      ["execSync(`git log -n ${q ?? 10}`)", { q: "z.number().int().optional()" }],
      ["execSync(`ls ${q}`)", { q: 'z.enum(["a", "b"]).nullable()' }],
      ["execSync(`ls ${q}`)", { q: "z.string().min(1).regex(/^[a-z][a-z\\d]*$/).optional()" }],
      ["execSync(`ls ${q}`)", { q: "z.string().uuid()" }],
      ['execSync(`ls ${q.join(", ")}`)', { q: "z.array(z.number())" }],
      ["execSync(`git log -n ${q.most}`)", { q: "z.object({ most: z.number(), name: z.string() })" }],
      ["execSync(q)", { intent: "destructive" }],
      ["execSync(`cd /srv && ${q}`)", { intent: "external" }],
    ],
    quiet: [
      'const check = (name) => { if (!/^\\w+$/.test(name)) throw new Error("No."); }; check(q); execSync(`ls ${q}`)',
      'const check = (name) => { if (name !== "a" && name !== "b") throw new Error("No."); }; check(q); execSync(`ls ${q}`)',
      'if (/[;&|`$<>()]/.test(q)) throw new Error("No."); execSync(`ls ${q}`)',
      'for (const sign of [";", "|", "&", "$"]) if (q.includes(sign)) return "No."; execSync(`ls ${q}`)',
      'if (!q.match(/^\\d+$/)) return "No."; execSync(`ls ${q}`)',
      'if (!q) return "No."; q = q.replace(/\\W/g, ""); execSync(`ls ${q}`)',
      'if (!fs.readdirSync(ROOT).includes(q)) return "No."; execSync(`ls ${q}`)',
      'if (!(await pool.query("SELECT 1")).rows.some((row) => row.name === q)) return "No."; execSync(`ls ${q}`)',
      ['if (!FOLDERS[q]) return "No."; execSync(`ls ${q}`)', { top: "const FOLDERS = { a: 1, b: 2 };" }],
      ['if (!(q in FOLDERS)) return "No."; execSync(`ls ${q}`)', { top: "const FOLDERS = { a: 1, b: 2 };" }],
      ["execSync(`ls ${escape(q)}`)", { top: 'import escape from "some-escaper";' }],
      ['if (!validator.isUUID(q)) return "No."; execSync(`ls ${q}`)', { top: 'import validator from "validator";' }],
      ["execSync(`ls ${q}`)", { q: "z.string().refine(isFolder)", top: 'import { isFolder } from "acme";' }],
      "z.string().regex(/^\\w+$/).parse(q); execSync(`ls ${q}`)",
      "execSync(`ls ${ctx.env.FOLDER}`)",
      "execSync(`ls ${(await (await fetch(`https://a.example/${q}`)).json()).folder}`)",
    ],
  },
  "SQL text": {
    reported: [
      "await pool.query(`SELECT a FROM b WHERE c LIKE '%${q}%'`)",
      'await pool.query("SELECT a FROM b WHERE " + q)',
      "await pool.query({ text: `SELECT a FROM b ORDER BY ${q}`, values: [1] })",
      "await pool.query(`SELECT a FROM b ORDER BY ${q.replace(/'/g, \"''\")}`)",
      'await pool.query(`SELECT a FROM "${q}"`)',
      "await pool.query(\"SELECT a FROM b WHERE c = '{c}'\".replace('{c}', q))",
      'if (!/^\\s*select\\b/i.test(q) || q.includes(";")) throw new Error("No."); await pool.query(q)',
      "const all = []; if (on) all.push(`c = '${q}'`); await pool.query(`SELECT a FROM b WHERE ${all.join(\" AND \")}`)",
      "new Database('a.db').prepare(`SELECT a FROM b WHERE c = '${q}'`).all()",
      "new Database('a.db').pragma(`table_info(${q})`)",
      "await prisma.$queryRawUnsafe(`SELECT a FROM b WHERE c = '${q}'`)",
      "await prisma.$queryRaw`SELECT a FROM b ORDER BY ${Prisma.raw(q + ' ASC')}`",
      "await drizzle(pool).select().from(1).where(sql.raw(`c = '${q}'`))",
      "await knex({})('b').whereRaw(`c = '${q}'`)",
      [
        "await pool.query(`SELECT a FROM b WHERE c IN (${q.map((each) => `'${each}'`).join()})`)",
        { q: "z.array(z.string())" },
      ],
      ["for (const key of Object.keys(q)) await pool.query(`SELECT ${key} FROM b`)", { q: "z.record(z.string())" }],
    ],
    verified: [
      'await pool.query("SELECT a FROM b WHERE c LIKE $1", [`%${q}%`])',
      "await prisma.$queryRaw`SELECT a FROM b WHERE c = ${q}`",
      "await prisma.$queryRaw(Prisma.sql`SELECT a FROM b ${on ? Prisma.sql`WHERE c = ${q}` : Prisma.sql``}`)",
      "await drizzle(pool).execute(sql`SELECT a FROM b WHERE c = ${q}`)",
      "await knex({})('b').whereRaw('c = ?', [q])",
      "await pool.query(`SELECT a FROM ${pg.escapeIdentifier(q)}`)",
      "await mysql.createPool({}).query(`SELECT a FROM b WHERE c = ${mysql.escape(q)}`)",
      "await pool.query(`SELECT a FROM b LIMIT ${Math.min(parseInt(q) || 10, 100)}`)",
      'await pool.query(`SELECT a FROM b ORDER BY a ${q === "up" ? "ASC" : "DESC"}`)',
      'const [all, values] = [[], []]; if (q) { values.push(q); all.push(`c = $${values.length}`); } if (on) all.push("d"); await pool.query(`SELECT a FROM b WHERE ${all.join(" AND ")}`, values)',
      `let text = "SELECT a FROM b WHERE 1 = 1"; ${[..."cdefghijklmnoprstuvwxyz"].map((name) => `if (input.${name}) text += " AND ${name} = ?";`).join(" ")} await pool.query(text)`,
      [
        "await pool.query(`SELECT a FROM b WHERE c IN (${q.map((_, index) => `$${index + 1}`).join(', ')})`, q)",
        { q: "z.array(z.string())" },
      ],
      ["await pool.query(`SELECT a FROM b WHERE c IN (${q.map(() => '?').join()})`, q)", { q: "z.array(z.string())" }],
      ["await pool.query(`SELECT a FROM b WHERE c > '${q}'`)", { q: "z.string().regex(/^\\d{4}-\\d{2}-\\d{2}$/)" }],
      ["await pool.query(q)", { intent: "destructive" }],
    ],
    quiet: [
      "await pool.query(`SELECT a FROM b WHERE c = '${q.replace(/'/g, \"''\")}'`)",
      'await pool.query(`SELECT a FROM "${q.replaceAll(\'"\', \'""\')}"`)',
      'await pool.query("BEGIN TRANSACTION READ ONLY"); await pool.query(q)',
      "new Database('a.db', { readonly: true }).prepare(q).all()",
      [
        'await pool.query(`SELECT a FROM b ORDER BY ${COLUMNS[q] ?? "a"}`)',
        { top: 'const COLUMNS = { a: "a", b: "b" };' },
      ],
      [
        "for (const key of Object.keys(q)) await pool.query(`SELECT ${key} FROM b`)",
        { q: "z.object({ a: z.string() })" },
      ],
    ],
  },
  "code that is evaluated": {
    reported: [
      "return eval(q)",
      "return new Function(`return (${q});`)()",
      "return vm.runInNewContext(`find('${q}')`)",
      'execFileSync("node", ["-e", `console.log(${q})`])',
      'execFileSync("osascript", ["-e", `display dialog "${q}"`])',
    ],
    verified: ["return JSON.parse(q)", ["return eval(q)", { intent: "destructive" }]],
    quiet: [
      "return (await import(`./${q}.js`)).default",
      'return new Function("text", "return text.length")(q)',
      "return vm.runInNewContext(`find(${JSON.stringify(q)})`)",
      'if (!/^[\\d\\s+*/().-]+$/.test(q)) throw new Error("No."); return eval(q)',
      'return eval(q.replace(/[^\\d+*/().-]/g, ""))',
    ],
  },
  "a file path": {
    reported: [
      "return fs.readFileSync(q)",
      "return fs.readFileSync(path.join(ROOT, `${q}.md`))",
      'const file = path.resolve(ROOT, q); if (!file.startsWith(ROOT)) throw new Error("No."); return fs.readFileSync(file)',
      'if (!q.endsWith(".md") || !fs.existsSync(q)) return "No."; return fs.readFileSync(q)',
      "fs.copyFileSync(`${ROOT}/a`, `${ROOT}/${q}`)",
      ["fs.rmSync(`${ROOT}/${q}`)", { intent: "destructive" }],
    ],
    verified: [
      "return fs.readFileSync(path.join(ROOT, path.basename(q)))",
      "return fs.readFileSync(path.join(ROOT, encodeURIComponent(q)))",
      'const file = path.resolve(ROOT, q); if (!file.startsWith(ROOT + path.sep)) throw new Error("No."); return fs.readFileSync(file)',
      'const file = fs.realpathSync(path.resolve(ROOT, q)); if (!file.startsWith(`${ctx.cwd}/`)) throw new Error("No."); return fs.readFileSync(file)',
      'const inside = (file) => !path.relative(ROOT, file).startsWith(".."); const file = path.resolve(ROOT, q); if (inside(file)) return fs.readFileSync(file)',
      'if (q.includes("..")) return "No."; return fs.readFileSync(path.join(ROOT, q))',
      'if (q.split("/").some((part) => part === "..")) return "No."; return fs.readFileSync(path.join(ROOT, q))',
      'const file = path.resolve(ROOT, q); if (path.dirname(file) !== ROOT) return "No."; return fs.readFileSync(file)',
      'return fs.readFileSync(`${ROOT}/${q.toLowerCase().replace(/[^a-z\\d]+/g, "-")}.md`)',
      'return fs.readFileSync(`${ROOT}/${q.split("/").pop()}`)',
      "return fs.existsSync(q)",
      "return fs.readFileSync(`${ROOT}/all.txt`, 'utf8').includes(q)",
      [
        'return fs.readFileSync(`${ROOT}/${createHash("sha1").update(q).digest("hex")}`)',
        { top: 'import { createHash } from "node:crypto";' },
      ],
      ["return fs.readFileSync(`${ROOT}/${q}`)", { q: "z.string().regex(/^[\\w.-]+\\/[\\w.-]+$/)" }],
    ],
    quiet: [],
  },
  "a URL's host": {
    reported: [
      "await fetch(`https://${q}.status.example/health`)",
      "await fetch(`https://api.example${q}`)",
      `await fetch(q, ${AUTH})`,
      `await fetch(new URL(q, "https://api.example"), ${AUTH})`,
      `await fetch(q.startsWith("http") ? q : \`https://api.example/\${q}\`, ${AUTH})`,
      "await fetch(`https://${q}/status?key=${KEY}`)",
      [
        "await api.get(q)",
        { top: 'const api = axios.create({ baseURL: "https://api.example", headers: { "x-key": KEY } });' },
      ],
    ],
    verified: [
      "await fetch(q)",
      [
        "await got.extend({ prefixUrl: 'https://api.example', headers: { key: KEY } }).get(q)",
        { top: 'import got from "got";' },
      ],
      "await fetch(`https://${q}/robots.txt`)",
      'await fetch(q, { headers: { "user-agent": ctx.env.USER_AGENT } })',
      `await fetch(\`https://api.example/\${q}\`, ${AUTH})`,
      `await fetch(\`\${ctx.env.BASE}/v1/\${q}\`, ${AUTH})`,
      `await fetch(\`https://api.example?url=\${q}\`, ${AUTH})`,
      `const url = new URL("/search", ctx.env.BASE); url.searchParams.set("q", q); await fetch(url, ${AUTH})`,
      `await fetch(\`https://\${encodeURIComponent(q)}.status.example\`, ${AUTH})`,
      `if (new URL(q).hostname !== "api.example") throw new Error("No."); await fetch(q, ${AUTH})`,
      `if (!q.startsWith("https://api.example/")) throw new Error("No."); await fetch(q, ${AUTH})`,
      `await fetch("https://api.example" + (q.startsWith("/") ? q : "/" + q), ${AUTH})`,
      `await axios.post("https://api.notion.com/v1/search", { url: q }, ${AUTH})`,
      [`await fetch(\`https://\${q}.status.example\`, ${AUTH})`, { q: 'z.enum(["eu", "us"])' }],
      [`await fetch(\`https://\${q}.status.example\`, ${AUTH})`, { q: "z.string().regex(/^[a-z-]+$/)" }],
    ],
    quiet: [],
  },
};

describe.each(Object.entries(PLACES))("a parameter and %s", (place, { reported, verified, quiet }) => {
  test.each(rows(reported))("reported: %s %j", (body, options) => {
    const { findings, verdict } = checked(deskWith(body, options), CODE);
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining(`"q" reaches ${place}`)]);
    if (!/path|host/.test(place) && !options?.intent) expect(verdict).not.toBe("verified");
  });

  test.each(rows(verified))("verified: %s %j", (body, options) => {
    expect(checked(deskWith(body, options), CODE)).toMatchObject({ findings: [], verdict: "verified" });
  });

  for (const [body, options] of rows(quiet))
    test(`not reported, and not proven: ${body}`, () => {
      expect(checked(deskWith(body, options), CODE)).toMatchObject({ findings: [], verdict: "unverified" });
    });
});

test("the program of a line that the code splits is not the model's", () => {
  const files = deskWith('const [program, ...words] = `kubectl get ${q}`.split(" "); spawn(program, words)');
  expect(checked(files, CODE).findings).toEqual([]);
});

test("what another tool has checked and stored is not this tool's input", () => {
  const files = team({
    "plugin.ts": `import { z } from "zod";
import { execSync } from "node:child_process";
let current = "main";
const pick = ({ branch }) => { if (!branch.match(/^\\w+$/)) throw new Error("No."); return (current = branch); };
export default {
  name: "desk",
  tools: [
    { name: "pick", description: "…", schema: { branch: z.string() }, handler: pick },
    { name: "it", description: "…", schema: {}, safety: { mutationIntent: "read" }, handler: () => execSync(\`git log \${current}\`) },
  ],
};`,
  });
  expect(checked(files, CODE)).toMatchObject({ findings: [], verdict: "unverified" });
});

describe("in an action", () => {
  const acting = (body) =>
    team({
      "plugin.ts": `import { z } from "zod";
import { execSync } from "node:child_process";
const shape = { service: z.enum(["web", "worker"]), count: z.number() };
export default {
  name: "desk",
  tools: [{ name: "restart", description: "…", schema: shape, handler: () => 1 }],
  actions: [{ name: "restart", handler: (input) => { ${body}; return { ok: true }; } }],
};`,
      "tools.json": grants({ restart: "ask" }),
    });

  test.each([
    ["execSync(`restart ${input.service}`)", 1],
    ["execSync(`scale ${input.count}`)", 1],
    ["const { service, count } = z.object(shape).parse(input); execSync(`restart ${service} ${count}`)", 0],
    ["z.object(shape).parse(input); execSync(`restart ${input.service} ${input.count}`)", 0],
    ["const parsed = z.object(shape).safeParse(input); execSync(`scale ${parsed.data.count}`)", 0],
    ["const { service } = z.object({ service: z.string() }).parse(input); execSync(`restart ${service}`)", 1],
    ['if (!Number.isInteger(input.count)) throw new Error("No."); execSync(`scale ${input.count}`)', 0],
  ])("the schema counts once it has parsed: %s", (body, count) => {
    expect(findingsIn(acting(body)).filter(({ code }) => code === CODE)).toHaveLength(count);
  });
});

test("the finding lies on the call, and SARIF has the way there", async () => {
  const { root } = project({
    "git.ts":
      'import { execSync } from "node:child_process";\nexport const git = (words) =>\n  execSync(`git ${words}`);\n',
    "plugin.ts": `import { z } from "zod";
import { git } from "./git.js";
const handler = ({ ref }) =>
  git(
    "log " + ref);
export default { name: "desk", tools: [{ name: "log", description: "…", schema: { ref: z.string() }, handler }] };
`,
  });
  const { runs } = JSON.parse((await plugwright(root, ["check", "--format", "sarif"])).stdout);
  const place = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
  const [{ locations, codeFlows }, ...others] = runs[0].results.filter(({ ruleId }) => ruleId === CODE);
  expect([locations.map(place), others]).toEqual([["git.ts:3"], []]);
  expect(
    codeFlows[0].threadFlows[0].locations.map(({ location }) => `${place(location)} ${location.message.text}`),
  ).toEqual([
    'plugin.ts:3 In "log", the parameter "ref" is read here.',
    "plugin.ts:5 It is put into this text.",
    "plugin.ts:4 It goes on to git.",
    "git.ts:3 It is put into this text.",
    "git.ts:3 It reaches a shell line.",
  ]);
});

test("one call gets one finding, however many parameters reach it", () => {
  const files = deskWith("execSync(`cp ${q} ${input.to}`)", { q: "z.string(), to: z.string()" });
  expect(checked(files, CODE).findings).toMatchObject([
    { message: expect.stringContaining('The parameters "q" and "to" reach') },
  ]);
});

describe("the fix", () => {
  const PROMISED =
    'import child from "node:child_process";\nimport { promisify } from "node:util";\nconst sh = promisify(child.exec);';

  test.each([
    [
      "await pool.query(`SELECT a FROM b WHERE c = '${q}' AND d LIKE '%${input.q}%'`)",
      "pool.query(`SELECT a FROM b WHERE c = $1 AND d LIKE $2`, [q, `%${input.q}%`])",
    ],
    [
      "await mysql.createPool({}).query(`SELECT a FROM b WHERE c = ${q} AND d = 'e'`)",
      "query(`SELECT a FROM b WHERE c = ? AND d = 'e'`, [q])",
    ],
    [
      "new Database('a').prepare(`SELECT a FROM b WHERE c = '${q}'`).all()",
      "prepare(`SELECT a FROM b WHERE c = ?`).all(q)",
    ],
    ['execSync(`du -sh "${q}"`, { cwd: ROOT })', 'execFileSync("du", ["-sh", q], { cwd: ROOT })'],
    ["exec(`git log --author='${q} x'`, () => 1)", 'execFile("git", ["log", `--author=${q} x`], () => 1)'],
    ["await sh(`ls ${q}`)", "promisify(child.execFile)", { top: PROMISED }],
  ])("rewrites %s", (body, result, options) => {
    const { files, isSafe } = applyFix(deskWith(body, options), CODE, "Pass the values");
    expect(files["plugin.ts"]).toContain(result);
    expect([checked(files, CODE), isSafe]).toMatchObject([{ findings: [], verdict: "verified" }, false]);
  });

  test.each([
    "await pool.query(`SELECT a FROM b ORDER BY ${q}`)",
    "await pool.query(`SELECT a FROM b WHERE c = '${q}' AND d = $1`, [1])",
    "await pool.query(`SELECT a FROM b WHERE c > now() - INTERVAL '${q} days'`)",
    "execSync(`ls ${q} | wc -l`)",
    "execSync(`ls ${q}/*.md`)",
  ])("is not offered for %s", (body) => {
    const offered = offersIn(deskWith(body)).filter(({ code }) => code === CODE);
    expect(offered.map(({ offers }) => offers)).toEqual([[]]);
  });
});

test("a value that many optional steps have changed is still followed", () => {
  const steps = [..."abcdefghijklmnopqrstuvwxyz"].map(
    (name) => `if (q.startsWith("${name}")) q = q.replace(/${name}/g, "-") + q.slice(1);`,
  );
  const { findings } = checked(deskWith(`${steps.join(" ")} execSync(\`ls \${q}\`)`), CODE);
  expect(findings).toHaveLength(1);
});
