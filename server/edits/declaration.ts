import * as z from "zod";
import { dependenciesSchema, safetySchema } from "../../schemas/safety";
import { child, isWithin, relative, upward } from "../base/paths";
import type { Sources } from "../model/team/sources";
import type { Plugin } from "../model/team/team";
import { RAVEL_PACKAGE } from "../platform/ravel";
import { type Change, create, insert } from "./change";
import { styleOf } from "./text/style";

const DECLARATION_FILE = "plugwright.d.ts";

/** Types the keys that Plugwright adds to a plugin. It is made from their schemas, so that the two always agree. */
export function declarationText(): string {
  return `// Written by Plugwright: the types of "safety" and "dependencies", which Ravel ignores.
import "${RAVEL_PACKAGE}";

export interface Safety ${typeOf(z.toJSONSchema(safetySchema))}

declare module "${RAVEL_PACKAGE}" {
  interface PluginTool {
    /** What a call does. Plugwright checks the code and the grants against it. */
    safety?: Safety;
  }
  interface PluginDefinition {
    /** The default for the plugin's tools. */
    safety?: Safety;
    /** ${dependenciesSchema.description ?? ""} */
    dependencies?: ${typeOf(z.toJSONSchema(dependenciesSchema))};
  }
}
`;
}

function typeOf({ type, enum: options, items, properties = {} }: z.core.JSONSchema.JSONSchema): string {
  if (options) return options.map((option) => JSON.stringify(option)).join(" | ");
  if (type === "array") return `${typeOf(items as z.core.JSONSchema.JSONSchema)}[]`;
  if (type !== "object") return String(type);
  const members = Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>).map(
    ([key, schema]) => `\n/** ${schema.description ?? ""} */\n${key}?: ${typeOf(schema)};`,
  );
  return `{${members.join("").replaceAll("\n", "\n  ")}\n}`;
}

/** Makes the types reach a plugin. Empty if they do already. */
export function addDeclaration({ path, owner, team }: Plugin): Change {
  const { sources } = team.project;
  const { reference, ...change } = declarationFor(sources, owner.folder, team.folder);
  const file = sources.text(path);
  if (!file || !reference || file.text.includes(DECLARATION_FILE)) return change;
  const { quote, eol } = styleOf(file);
  return { ...change, edits: [insert(path, 0, reference.replaceAll('"', quote) + eol)] };
}

/** The file, if the team has none yet, and the line that a plugin in `folder` needs for TypeScript to read it. */
export function declarationFor(sources: Sources, folder: string, root: string): Change & { reference?: string } {
  const holder = (name: string): string | undefined => upward(folder).find((each) => sources.text(child(each, name)));
  const [existing, configured] = [holder(DECLARATION_FILE), holder("tsconfig.json")];
  const path = child(existing ?? root, DECLARATION_FILE);
  const config = configured === undefined ? undefined : sources.json(child(configured, "tsconfig.json"))?.root;
  const isCompiled =
    configured !== undefined &&
    isWithin(configured, path) &&
    !["include", "files", "extends"].some((key) => config?.get(key).exists);
  return {
    ...(existing === undefined ? create(path, declarationText()) : { edits: [] }),
    reference: isCompiled ? undefined : `/// <reference path="${relative(folder, path)}" />`,
  };
}
