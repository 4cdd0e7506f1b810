import { groupBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { list, quote } from "../../base/wording";
import { fix, preferred } from "../../edits/change";
import { rankOf } from "../../model/access/safety";
import type { ToolCode } from "../../model/access/tool-code";
import { componentVerdictsOf } from "../../model/definitions/component-verdicts";
import { toolsOf } from "../../model/team/catalog";
import type { Sink, UnsafeInput } from "../../readers/facts/flows";
import type { Safety } from "../../readers/safety";
import { wayNotes } from "../support/notes";
import type { Report, Rule } from "../support/rule";

const searching = (query: string): string => `import pg from "pg";
import { z } from "zod";

const pool = new pg.Pool();

export default {
  name: "desk",
  tools: [
    {
      name: "orders",
      description: "Lists a city's orders.",
      schema: { city: z.string() },
      handler: async ({ city }) => (await pool.query(${query})).rows,
    },
  ],
};
`;

export const unsafeInput: Rule = {
  code: "unsafe-input",
  severity: "warning",
  showsFlow: true,
  summary: "A parameter reaches a shell line, SQL text, evaluated code, a file path or a URL's host.",
  explanation:
    "The model writes a tool's input, and any text that it has read can steer it. So whoever wrote that text can run commands or queries, reach other files, or have a secret sent to them. The related information shows the way from the parameter to the call.\n\nThese are safe: bound SQL parameters and tagged templates; an argument list with no shell; an escaped or encoded value; a path that is checked to start with its folder and a separator; and a number, an enum or a strict pattern in the schema. An action gets its input unchecked, so there a schema counts only once the action parses with it. A URL that the model gives whole is reported only when a secret goes along. A tool that exists to run the model's text is not reported if it is declared `destructive` or `external`.",
  example: {
    bad: { "plugin.ts": searching("`SELECT id FROM orders WHERE city = '${city}'`") },
    good: { "plugin.ts": searching('"SELECT id FROM orders WHERE city = $1", [city]') },
  },
  handler: ({ name, role, unsafeInputs }, plugin) =>
    reports(
      name,
      role === "tool" ? "handler" : role,
      unsafeInputs,
      unsafeInputs.length > 0 ? toolsOf(plugin).byName.get(name)?.safety : undefined,
    ),
  serverTool: ({ name, facts, safety }) => reports(name, "handler", facts.handler?.unsafeInputs ?? [], safety),
  definition: (definition, project) =>
    [...componentVerdictsOf(project, definition)].flatMap(([name, { code, safety }]) =>
      reports(
        name,
        "component",
        code.flatMap(({ facts }) => facts?.unsafeInputs ?? []),
        safety,
      ),
    ),
};

interface Wording {
  readonly place: string;
  readonly harm: string;
  readonly remedy: string;
  /** The title of the fix, for a sink that can have one. */
  readonly rewrite?: string;
}

const WORDINGS: Readonly<Record<Sink, Wording>> = {
  shell: {
    place: "a shell line",
    harm: "run any command",
    remedy: "Pass it in an argument list, as execFile takes one, or limit it with an enum or a pattern.",
    rewrite: "Pass the values in an argument list, with no shell",
  },
  sql: {
    place: "SQL text",
    harm: "run any statement",
    remedy: "Pass it as a bound parameter, or limit it with an enum or a pattern.",
    rewrite: "Pass the values as bound parameters",
  },
  code: {
    place: "code that is evaluated",
    harm: "run any code",
    remedy: "Pass it to that code as a value, and not as part of its text.",
  },
  path: {
    place: "a file path",
    harm: "reach any file",
    remedy: "Resolve the path, and check that it starts with your folder and a separator.",
  },
  host: {
    place: "a URL's host",
    harm: "pick the server",
    remedy: "Limit it with an enum or a pattern, or check the URL's host.",
  },
};

function reports(
  tool: string,
  role: ToolCode["role"],
  flows: readonly UnsafeInput[],
  safety: Safety | undefined,
): Report[] {
  const intent = safety?.mutationIntent?.value;
  if (intent && rankOf(intent) > 1 && flows.some(runsWhole)) return [];
  return [...groupBy(flows, ({ sink, at }) => sink + locationKey(at)).values()].map((atOneCall) => {
    const [flow] = atOneCall;
    const { place, rewrite = "" } = WORDINGS[flow.sink];
    const reach = atOneCall.length > 1 ? "reach" : "reaches";
    return {
      at: flow.at,
      // With no tool's name in it, tools that share the code share the finding.
      message: `The ${parametersOf(atOneCall)} ${reach} ${place}, so the model can ${harmOf(flow)}. ${remedyFor(flow, role)}`,
      related: wayNotes(`In ${quote(tool)}, the ${parametersOf([flow])}`, [
        ...flow.way,
        { at: flow.at, message: `reaches ${place}` },
      ]),
      fixes: () => preferred(fix(rewrite, atOneCall.every((each) => each.rewrite) ? flow.rewrite : undefined)),
    };
  });
}

function parametersOf(flows: readonly UnsafeInput[]): string {
  const names = flows.map(({ parameter }) => quote(parameter));
  return names.length > 1
    ? `parameters ${list(names)}`
    : flows[0]?.parameter === "*"
      ? "input"
      : `parameter ${list(names)}`;
}

function runsWhole({ sink, isWhole }: UnsafeInput): boolean {
  return isWhole && sink !== "path" && sink !== "host";
}

function harmOf({ sink, secrets }: UnsafeInput): string {
  const named = secrets.filter((name) => name !== "*");
  return named.length > 0 ? `have ${list(named)} sent to any server` : WORDINGS[sink].harm;
}

function remedyFor(flow: UnsafeInput, role: ToolCode["role"]): string {
  if (runsWhole(flow))
    return 'If the tool is there for that, declare it "destructive", so that each call needs approval.';
  const { remedy } = WORDINGS[flow.sink];
  return role === "action" && flow.sink !== "path"
    ? `${remedy} In an action, a schema counts only once the action parses its input.`
    : remedy;
}
