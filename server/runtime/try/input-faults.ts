import Ajv, { type ErrorObject } from "ajv";
import Ajv2020 from "ajv/dist/2020";
import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import type { Schema } from "../../model/contracts/json-schema";
import { listOf, recordOf } from "./sample";

/** Throws for a schema that cannot be compiled. The input is left as it is: defaults are for the tool to apply. */
export function inputFaults({ $schema, ...schema }: Schema, input: unknown): string[] {
  const isOldDraft = String($schema).includes("/draft-0");
  const options = {
    strict: false,
    validateFormats: false,
    validateSchema: false,
    allErrors: true,
    unicodeRegExp: false,
    verbose: true,
    logger: false as const,
  };
  const validate = (isOldDraft ? new Ajv(options) : new Ajv2020(options)).compile(schema);
  return validate(input) ? [] : (validate.errors ?? []).map(describe);
}

function describe({ instancePath, keyword, params, message = "is not valid", parentSchema }: ErrorObject): string {
  const subject = instancePath === "" ? "The input" : quote(instancePath.slice(1).replaceAll("/", "."));
  if (keyword === "enum")
    return `${subject} must be ${list(
      listOf(params.allowedValues).map((value) => JSON.stringify(value)),
      "or",
      10,
    )}.`;
  if (keyword !== "additionalProperties") return `${subject} ${message}.`;
  const extra = String(params.additionalProperty);
  return `${subject} takes no ${quote(extra)}.${didYouMean(nearMiss(extra, Object.keys(recordOf(parentSchema?.properties))))}`;
}
