/** Tools that Ravel forwards as they are, and that the model API then refuses. */
import * as z from "zod";
import type { Contract, ToolContract } from "../../../schemas/lock";
import { groupBy, isRecord, uniqueBy } from "../../base/collections";
import { getOrAdd } from "../../base/memo";
import { list, quote } from "../../base/wording";
import { callName, LONGEST_CALL_NAME, sanitizeToolName } from "../../platform/ravel";
import type { Provider } from "./providers";

const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const CONSEQUENCE = "The model API refuses that, and with it every request of an agent that is offered the tool.";

/** One message for each fault. A plugin's tool names have rules of their own, and RevoEngine's model is not known. */
export function toolFaults(provider: Provider, contract: Contract): string[] {
  if (provider.kind === "definition") return [];
  const tools = visibleTools(contract);
  const long = provider.kind === "server" ? tools.flatMap(({ name }) => lengthFault(provider.config.name, name)) : [];
  const faults = [...long, ...tools.flatMap(schemaFaults)];
  return [...nameClashes(provider, contract), ...faults.map((fault) => `${fault}. ${CONSEQUENCE}`)];
}

/** The faults of a server that offers the model two tools of one name. */
export function nameClashes(provider: Provider, contract: Contract): string[] {
  if (provider.kind !== "server") return [];
  return [...groupBy(visibleTools(contract), ({ name }) => sanitizeToolName(name))].flatMap(
    ([sanitized, namesakes]) => {
      if (namesakes.length === 1) return [];
      const names = uniqueBy(namesakes, ({ name }) => name).map(({ name }) => quote(name));
      return names.length > 1
        ? `The tools ${list(names)} reach the model under one name, ${quote(sanitized)}. ${CONSEQUENCE}`
        : `The server lists ${namesakes.length} tools named ${list(names)}. ${CONSEQUENCE}`;
    },
  );
}

function visibleTools({ tools, invisible }: Contract): ToolContract[] {
  const hidden = new Set(invisible);
  return tools.filter(({ name }) => !hidden.has(name));
}

function lengthFault(server: string, name: string): string[] {
  const { length } = callName(server, sanitizeToolName(name));
  if (length <= LONGEST_CALL_NAME) return [];
  return [`With its server's name, ${quote(name)} has ${length} characters, and the limit is ${LONGEST_CALL_NAME}`];
}

const known = new WeakMap<ToolContract, string[]>();

function schemaFaults(tool: ToolContract): string[] {
  // Many agents share one server, and with it each tool.
  return getOrAdd(known, tool, () => {
    const { name, inputSchema = {} } = tool;
    const combinators = ["anyOf", "oneOf", "allOf"].filter((keyword) => keyword in inputSchema);
    const parameters = isRecord(inputSchema.properties) ? Object.keys(inputSchema.properties) : [];
    const misnamed = parameters.filter((parameter) => !PARAMETER_NAME.test(parameter)).map(quote);
    const [issue] = jsonSchema.safeParse(inputSchema).error?.issues ?? [];
    return [
      combinators.length > 0 && `has ${list(combinators)} at its root`,
      misnamed.length > 0 &&
        `has a parameter name that is not 1 to 64 letters, digits, "_", "." or "-": ${list(misnamed)}`,
      issue && `is not valid JSON Schema 2020-12 at ${quote(issue.path.join("."))}`,
    ].flatMap((fault) => (fault ? `The input schema of ${quote(name)} ${fault}` : []));
  });
}

const typeName = z.enum(["array", "boolean", "integer", "null", "number", "object", "string"]);
const size = z.number().min(0).multipleOf(1);
const distinct = (item: z.ZodType): z.ZodArray => z.array(item).refine((items) => new Set(items).size === items.length);
const keywords = (names: string, value: z.ZodType): Record<string, z.ZodType> =>
  Object.fromEntries(names.split(" ").map((name) => [name, value.optional()]));

/** The 2020-12 meta-schema, in zod: loading a validator and compiling the real one would slow every check. */
const jsonSchema: z.ZodType = z.lazy(() =>
  z.preprocess(
    (value) => (typeof value === "boolean" ? {} : value),
    z.object({
      ...keywords("items contains additionalProperties propertyNames not if then else", jsonSchema),
      ...keywords("unevaluatedItems unevaluatedProperties contentSchema", jsonSchema),
      ...keywords("allOf anyOf oneOf prefixItems", z.array(jsonSchema).min(1)),
      ...keywords("properties patternProperties dependentSchemas $defs definitions", z.record(z.string(), jsonSchema)),
      ...keywords("minimum maximum exclusiveMinimum exclusiveMaximum", z.number()),
      ...keywords("minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains", size),
      ...keywords(
        "$ref $id $schema $comment title description format pattern contentEncoding contentMediaType",
        z.string(),
      ),
      ...keywords("uniqueItems deprecated readOnly writeOnly", z.boolean()),
      ...keywords("enum examples", z.array(z.unknown())),
      ...keywords("multipleOf", z.number().positive()),
      ...keywords("required", distinct(z.string())),
      ...keywords("dependentRequired", z.record(z.string(), distinct(z.string()))),
      ...keywords("type", z.union([typeName, distinct(typeName).min(1)])),
    }),
  ),
);
