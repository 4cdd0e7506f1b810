/** What an agent can touch through its tools, and whether someone has to approve first. */
import { compareText, flatMap, uniqueBy } from "../../base/collections";
import { holdsCredential } from "../../base/credential-names";
import type { Location } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import type { RuntimeTool } from "../../platform/ravel";
import type { Effect, HandlerFacts } from "../../readers/facts/code";
import type { Agent } from "../team/team";
import { accessOf, mayHideCallable, type ToolAccess } from "./access";
import { PLACE_KINDS, placeOf } from "./places";
import { safetyClassOf } from "./safety-class";
import type { Server } from "./servers";
import { codeOfCall, handlerOfCall } from "./tool-code";

const KINDS = ["secret", "mail", ...PLACE_KINDS, "unknown"] as const;

/** `unknown` where the code was not read. A secret is `used` in a call, or `read` by the model. */
export type Use = Effect["intent"] | "used" | "unknown";

interface Touch {
  readonly kind: (typeof KINDS)[number];
  /** `*` is any, or one that is not known. */
  readonly name: string;
  readonly use: Use;
  readonly at?: Location;
}

export interface Reach extends Omit<Touch, "use"> {
  readonly needsApproval: boolean;
  readonly uses: Set<Use>;
  readonly tools: Set<string>;
}

const UNKNOWN: Touch = { kind: "unknown", name: "*", use: "unknown" };

/** Those that need no approval come first. */
export function reachOf(agent: Agent): Reach[] {
  const { tools, servers, defaultRuling } = accessOf(agent);
  const found = new Map<string, Reach>();
  const add = (touches: readonly Touch[], tool: string, needsApproval: boolean): void => {
    for (const { kind, name, use, at } of touches) {
      const create = (): Reach => ({ kind, name, at, needsApproval, uses: new Set(), tools: new Set() });
      const reach = getOrAdd(found, `${needsApproval} ${kind} ${name}`, create);
      reach.uses.add(use);
      reach.tools.add(tool);
    }
  };
  for (const tool of tools) if (tool.policy !== "deny") add(touchesOf(tool), tool.name, tool.policy === "ask");
  const undecided = accessOf(agent).grants.filter(({ outcome }) => outcome.kind === "undecided");
  for (const { grant } of undecided)
    if (grant.policy !== "deny") add([UNKNOWN], grant.name.value, grant.policy === "ask");
  if (defaultRuling.policy !== "deny")
    for (const server of servers.filter(mayHideCallable))
      add(ofServer(server, "unknown"), `any other tool of ${server.name}`, defaultRuling.policy === "ask");
  return [...found.values()].sort(
    (a, b) =>
      Number(a.needsApproval) - Number(b.needsApproval) ||
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      compareText(a.name, b.name),
  );
}

/** Under `ask` the tool itself counts beside its action, since `ravel run --sync` runs it once approved. */
function touchesOf(tool: ToolAccess): readonly Touch[] {
  const { runtime, server, policy } = tool;
  const handler = handlerOfCall(tool);
  const level = safetyClassOf(tool).class;
  const own = runtime
    ? ofRuntimeTool(runtime)
    : server && !handler
      ? ofServer(server, level === "undeclared" ? "unknown" : level === "external" ? "write" : level)
      : ofCode(handler?.facts);
  const action = policy === "ask" ? codeOfCall(tool) : undefined;
  return action ? [...own, ...ofCode(action.facts)] : own;
}

const any = (use: Use, ...kinds: Touch["kind"][]): Touch[] => kinds.map((kind) => ({ kind, name: "*", use }));

/** The built-ins are not kept to the working directory, so one that reads files reads `.env` too. */
const BUILTINS: Readonly<Record<string, readonly Touch[]>> = {
  Read: any("read", "secret", "path"),
  Grep: any("read", "secret", "path"),
  Glob: any("read", "path"),
  WebFetch: any("read", "host"),
  WebSearch: [{ kind: "host", name: "of a web search", use: "read" }],
  TodoWrite: [],
  Bash: [...any("read", "secret"), ...any("unknown", "host", "path", "program")],
  Write: any("write", "path"),
  Edit: any("write", "path"),
  NotebookEdit: any("write", "path"),
};

function ofRuntimeTool({ family, name, writes }: RuntimeTool): readonly Touch[] {
  if (family === "builtin") return BUILTINS[name] ?? [UNKNOWN];
  return any(writes ? "write" : "read", family === "office" ? "mail" : "memory");
}

/** Of a server whose code is elsewhere, only its address and what it is given are known. */
function ofServer({ provider: { agent, config } }: Server, use: Use): Touch[] {
  const at = config.node.keyAt;
  const url = config.node.get("url").text()?.value ?? "";
  const place: Touch = URL.canParse(url)
    ? { kind: "host", name: new URL(url).host, use, at }
    : { kind: "program", name: config.node.get("command").text()?.value ?? "*", use, at };
  const { settings } = agent.team.project;
  const secrets = (agent.config?.envUses ?? [])
    .filter(({ node: { path } }) => path[0] === "mcpServers" && path[1] === config.name)
    .filter(({ key }) => (settings?.secrecyOf(key) ?? (holdsCredential(key) ? "secret" : "public")) === "secret");
  return [place, ...secrets.map(({ key }): Touch => ({ kind: "secret", name: key, use: "used", at }))];
}

const touchesByCode = new WeakMap<HandlerFacts, readonly Touch[]>();

function ofCode(facts: HandlerFacts | undefined): readonly Touch[] {
  if (!facts) return [UNKNOWN];
  return getOrAdd(touchesByCode, facts, ({ effects, reads, unreadCalls, exposedSecrets }) => {
    const touches = [
      ...flatMap([...effects, ...reads], (effect) => ofCall(effect, effect.intent)),
      ...flatMap(unreadCalls, (call) => ofCall(call, "unknown")),
      ...exposedSecrets.map(({ variable, at }): Touch => ({ kind: "secret", name: variable, use: "read", at })),
    ];
    return uniqueBy(touches, ({ kind, name, use }) => `${kind} ${name} ${use}`);
  });
}

function ofCall(effect: Effect, use: Use): Touch[] {
  const { at, secrets } = effect;
  const place = placeOf(effect) ?? UNKNOWN;
  // A memory's keys are many, and its scope tells who shares it.
  const name = place.kind === "memory" ? place.name.replace(/\/.*/s, "") : place.name;
  return [
    { kind: place.kind, name, use, at },
    ...secrets.map((secret): Touch => ({ kind: "secret", name: secret, use: "used", at })),
  ];
}
