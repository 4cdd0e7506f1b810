import { expect, test } from "vitest";
import { json } from "../support/files";
import { checked, deskWith } from "./flows";

const found = (body, options) => checked(deskWith(body, options), "secret-in-result").findings;
const GET = 'await axios.get("https://a.example", { headers: { authorization: KEY } })';

test.each([
  "return ctx.env.API_KEY",
  "return { settings: { key: KEY } }",
  "return [`Bearer ${process.env.API_KEY ?? ''}`.trim()]",
  "return JSON.stringify({ key: ctx.env.API_KEY }, null, 2)",
  'return Buffer.from(`me:${KEY}`).toString("base64")',
  "const { API_KEY } = ctx.env; const settings = { API_KEY }; return { ...settings }",
  'const url = new URL("https://a.example"); url.searchParams.set("key", KEY); return { url: url.toString() }',
  "const url = `https://a.example?key=${KEY}`; if (!(await fetch(url)).ok) throw new Error(`${url} failed.`); return 1",
  "try { if (on) throw new Error(`Bad key ${KEY}`); } catch (error) { return { failed: error.message }; } return 1",
  `try { return (${GET}).data; } catch (error) { return { sent: error.config?.headers }; }`,
  `try { ${GET}; } catch (error) { return JSON.stringify(error); } return 1`,
  `try { ${GET}; } catch (error) { return error.toJSON(); } return 1`,
  `return (${GET}).config.headers`,
  "return (await fetch(`https://a.example?key=${KEY}`)).url",
  "return ctx.env",
])("reported: %s", (body) => expect(found(body)).toHaveLength(1));

test.each([
  "return { hasKey: Boolean(KEY), isSet: !!ctx.env.API_KEY, state: KEY ? 'set' : 'unset' }",
  "return { hasKey: ctx.env.API_KEY && ctx.env.API_KEY.length > 0, length: KEY.length }",
  "return `${ctx.env.API_KEY.slice(0, 4)}…${KEY.slice(-4)}`",
  "const mask = (text) => (text.length > 8 ? `${text.slice(0, 4)}…` : text); return mask(ctx.env.API_KEY)",
  'const settings = { url: "a", key: KEY }; return { ...settings, key: undefined }',
  'const { key, ...rest } = { url: "a", key: KEY }; return rest',
  'const settings = { url: "a", key: ctx.env.API_KEY }; if (settings.key) settings.key = "***"; return settings',
  'const settings = { url: "a", key: ctx.env.API_KEY }; return [settings.url, Object.keys(settings)]',
  "return Object.keys(ctx.env)",
  "return { region: ctx.env.REGION, base: ctx.env.BASE_URL }",
  "return (await fetch(`https://a.example?key=${KEY}`)).json()",
  `return (${GET}).data`,
  `try { ${GET}; } catch (error) { return { failed: error.message, text: \`\${error}\`, said: error.response?.data }; } return 1`,
  `try { ${GET}; } catch (error) { console.error(error.config); throw error; } return 1`,
  `try { try { ${GET}; } catch (error) { throw error; } } catch (error) { return { text: String(error), error }; } return 1`,
  'return `https://a.example?key=${KEY}`.replace(KEY, "…")',
  "return new URL(ctx.env.WEBHOOK_URL).hostname",
  "try { throw new Error(KEY); } catch { return 'Failed.'; }",
  "const key = ctx.env.API_KEY; if (!key) throw new Error(`The key is ${key}.`); return 1",
  "return (await new pg.Pool({ password: KEY }).query('SELECT 1')).rows",
  "return (await import('node:crypto')).createHash('sha256').update(KEY).digest('hex')",
  "return JSON.parse(ctx.env.SERVICE_CREDENTIALS).project_id",
  "console.error(KEY); return 1",
  "const settings = { url: 'a', key: KEY }; if (!on) return 1; delete settings.key; return settings",
  "const url = new URL('https://a.example'); const shown = url.toString(); url.searchParams.set('key', KEY); return shown",
  "const url = new URL(`https://a.example?key=${KEY}`); url.searchParams.delete('key'); return url.href",
  "const url = new URL(ctx.env.DATABASE_DSN); url.password = ''; return url.href",
  "const fail = async () => { throw new Error(KEY); }; return fail().catch(() => 'Failed.')",
  "class Client { #key = KEY; name = 'a'; } return new Client()",
])("not reported: %s", (body) => expect(found(body)).toEqual([]));

test("the project says which variables are secret", () => {
  const files = { "plugwright.json": json({ env: { API_KEY: "public", TENANT: "secret" } }) };
  expect(found("return [KEY, ctx.env.TENANT]", { files })).toMatchObject([
    { message: expect.stringContaining("TENANT") },
  ]);
});
