/** The globals that RevoEngine gives a component. What their calls do is in `packages/known/revoengine.ts`. */
import type * as ts from "typescript";
import { isRecord } from "../../base/collections";
import { nameOf } from "../../base/paths";
import type { ComponentCall } from "../../readers/facts/component";
import type { Machine } from "../evaluator/machine";
import { INPUT } from "../evaluator/origins";
import {
  type Constant,
  type External,
  external,
  isKnown,
  isNullish,
  join,
  LOST,
  native,
  NEVER,
  optionsOf,
  primitive,
  step,
  stringOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { COMPONENT_RUNTIME } from "../packages/known/revoengine";

const NAMESPACES = ["storage", "vault", "agent", "serviceAccount", "transport", "util", "sse", "lib"];

/** What an element or the call's cache holds under a name that is not followed. A check on it proves nothing. */
const UNTRACED = join([LOST, UNFOLLOWED]);

export class ComponentRuntime {
  readonly globals: Readonly<Record<string, Value>>;
  hasReadInput = false;
  private readonly results = new Map<string | undefined, Value>();
  private readonly cache = new Map<string | undefined, Value>();

  constructor(
    readonly machine: Machine,
    call: ComponentCall,
  ) {
    this.globals = {
      ...Object.fromEntries(NAMESPACES.map((name) => [name, namespace(name)])),
      api: this.api(call),
      inject: native(([key]) => this.results.get(stringOf(key)) ?? UNTRACED),
    };
  }

  /** `2_logic.ts` holds the element `logic`. */
  keepResult(path: string, result: Value): void {
    this.results.set(nameOf(path).replace(/^\d+_|\.\w+$/g, ""), result);
  }

  /** What a Node.js component gets, partly under other names than low-code has. */
  initArgument(): Value {
    const { util = UNKNOWN, agent = UNKNOWN, ...shared } = this.globals;
    const own = { utils: util, agents: agent, execute: namespace("execute"), batch: namespace("batch") };
    return this.machine.object({ ...shared, ...own }, { isOpen: true });
  }

  private api(call: ComponentCall): Value {
    const { machine, cache } = this;
    const input = machine.object({ agentTool: agentTool(machine, call) }, { isOpen: true });
    const members = {
      input: native(([key], site) => {
        this.hasReadInput = true;
        return key ? machine.member(input, stringOf(key), site) : input;
      }),
      exit: native(() => NEVER),
      throw: native(() => NEVER),
      getCache: native(([key]) => (cache.has(undefined) ? undefined : cache.get(stringOf(key))) ?? UNTRACED),
      setCache: native(([key, value = UNDEFINED]) => {
        cache.set(stringOf(key), join([cache.get(stringOf(key)) ?? NEVER, value]));
        return UNDEFINED;
      }),
      httpCall: native((args, site) => httpCall(machine, args, site)),
    };
    return machine.object(members, { inherited: namespace("api") });
  }
}

function namespace(name: string): External {
  return step(external(COMPONENT_RUNTIME), `.${name}`);
}

/** One call is two deeds: the request, and with a `target` or the response type `storage` a write to Storage. */
function httpCall(machine: Machine, [request = UNKNOWN, options]: readonly Value[], site: ts.Node): Value {
  const part = (name: string): External => step(step(namespace("api"), ".httpCall"), `.${name}`);
  for (const option of optionsOf(options ?? UNDEFINED).filter(({ kind }) => kind !== "primitive")) {
    const valuesOf = (key: string): readonly Value[] => optionsOf(machine.member(option, key, site));
    const [targets, types] = [valuesOf("target"), valuesOf("responseType")];
    const hasTarget = option.kind === "object" && option.properties.has("target") && !targets.every(isNullish);
    if (hasTarget || types.some((type) => stringOf(type) === "storage")) machine.call(part("target"), [], site);
    else if (![...targets, ...types].every(isKnown)) machine.call(part("options"), [], site);
  }
  return machine.call(part("request"), [request], site);
}

function agentTool(machine: Machine, { entrypoint, inputs, inputSchema }: ComponentCall): Value {
  const members = {
    entrypoint: entrypoint === undefined ? UNKNOWN : primitive(entrypoint),
    inputs: fromJson(machine, inputs ?? {}),
    args: argumentsOf(machine, inputSchema),
  };
  return machine.object(members, { isOpen: true });
}

function argumentsOf(machine: Machine, inputSchema: unknown): Value {
  const accepted = acceptedBy(machine, inputSchema);
  const origin = { kind: "parsed", value: INPUT, schema: fromJson(machine, inputSchema) } as const;
  if (accepted.kind !== "object") return accepted;
  const listed = [...accepted.properties].filter(([, { value }]) => value !== UNKNOWN);
  return { ...accepted, properties: new Map(listed), origin };
}

function fromJson(machine: Machine, data: unknown): Value {
  if (Array.isArray(data)) return machine.array(data.map((item) => fromJson(machine, item)));
  if (!isRecord(data)) return primitive(data as Constant);
  return machine.object(Object.fromEntries(Object.entries(data).map(([key, item]) => [key, fromJson(machine, item)])));
}

/** Any arguments that the schema accepts. Only a list of allowed values can rule a branch out. */
function acceptedBy(machine: Machine, schema: unknown): Value {
  if (!isRecord(schema)) return UNKNOWN;
  const allowed: unknown = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(allowed) && allowed.length > 0) return join(allowed.map((value) => fromJson(machine, value)));
  if (!isRecord(schema.properties)) return UNKNOWN;
  const required: readonly unknown[] = Array.isArray(schema.required) ? schema.required : [];
  const members = Object.entries(schema.properties).map(([key, property]): [string, Value] => {
    const value = acceptedBy(machine, property);
    return [key, value === UNKNOWN || required.includes(key) ? value : join([value, UNDEFINED])];
  });
  return machine.object(Object.fromEntries(members), { isOpen: true });
}
