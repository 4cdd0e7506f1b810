/**
 * One entry for each data format. Discovery, caching, syntax and schema findings, their fixes, key completion and
 * the JSON Schemas all go by this table, so a new format needs only its schema, its reader and an entry here.
 */
import type * as z from "zod";
import { callsSchema } from "../../schemas/calls";
import { definitionSchema } from "../../schemas/definition";
import { disabledFileSchema } from "../../schemas/disabled";
import { agentSchema, processSchema } from "../../schemas/frontmatter";
import { lockSchema } from "../../schemas/lock";
import { ravelJsonSchema } from "../../schemas/ravel-json";
import { settingsSchema } from "../../schemas/settings";
import { toolsJsonSchema } from "../../schemas/tools-json";
import { FILES } from "../platform/files";
import { readCalls } from "./calls";
import { readDefinition } from "./definition";
import { readDisabled } from "./disabled";
import type { Document, TextFile } from "./document";
import { readEnv } from "./env";
import { readLock } from "./lock";
import { readSettings } from "./settings";
import { readAgent, readManifest, readProcess } from "./team-files";
import { readToolsJson } from "./tools-json";

/** Where a file counts: beside an `agent.md`, in its `processes` folder, at a team's or the project's root, or anywhere. */
export type FilePlace = "agent" | "processes" | "team" | "project" | "anywhere";

export interface FileFormat {
  /** The file's name, or how it ends where a folder may hold several. */
  readonly name: string;
  readonly place: FilePlace;
  readonly read: (file: TextFile) => Document;
  readonly structure?: FileStructure;
  /** Plugwright writes it, so an editor offers no help with typing in it. */
  readonly isGenerated?: boolean;
}

export interface FileStructure {
  readonly syntax: "json" | "frontmatter";
  readonly schema: z.ZodType;
  /** It is published as `schemas/json/NAME.schema.json`. */
  readonly schemaName: string;
}

const TABLE = {
  agent: {
    name: FILES.agent,
    place: "agent",
    read: readAgent,
    structure: { syntax: "frontmatter", schema: agentSchema, schemaName: "agent" },
  },
  tools: {
    name: FILES.tools,
    place: "agent",
    read: readToolsJson,
    structure: { syntax: "json", schema: toolsJsonSchema, schemaName: "tools" },
  },
  env: { name: FILES.env, place: "agent", read: readEnv },
  disabled: {
    name: FILES.disabled,
    place: "agent",
    read: readDisabled,
    structure: { syntax: "json", schema: disabledFileSchema, schemaName: "plugwright.disabled" },
  },
  process: {
    name: FILES.processSuffix,
    place: "processes",
    read: readProcess,
    structure: { syntax: "frontmatter", schema: processSchema, schemaName: "process" },
  },
  manifest: {
    name: FILES.manifest,
    place: "team",
    read: readManifest,
    structure: { syntax: "json", schema: ravelJsonSchema, schemaName: "ravel" },
  },
  definition: {
    name: FILES.definitionSuffix,
    place: "anywhere",
    read: readDefinition,
    structure: { syntax: "json", schema: definitionSchema, schemaName: "plugwright.definition" },
  },
  calls: {
    name: FILES.callsSuffix,
    place: "anywhere",
    read: readCalls,
    structure: { syntax: "json", schema: callsSchema, schemaName: "plugwright.calls" },
  },
  settings: {
    name: FILES.settings,
    place: "project",
    read: readSettings,
    structure: { syntax: "json", schema: settingsSchema, schemaName: "plugwright" },
  },
  lock: {
    name: FILES.lock,
    place: "project",
    read: readLock,
    structure: { syntax: "json", schema: lockSchema, schemaName: "plugwright.lock" },
    isGenerated: true,
  },
} as const satisfies Record<string, FileFormat>;

export type FormatId = keyof typeof TABLE;

export type FormatIdAt<Place extends FilePlace> = {
  [Id in FormatId]: (typeof TABLE)[Id]["place"] extends Place ? Id : never;
}[FormatId];

/** What each format's reader gives. */
export type DocumentOf<Id extends FormatId> = ReturnType<(typeof TABLE)[Id]["read"]>;

export const FORMATS: Readonly<Record<FormatId, FileFormat>> = TABLE;

export const FORMAT_IDS = Object.keys(TABLE) as readonly FormatId[];

export function formatsAt<Place extends FilePlace>(place: Place): FormatIdAt<Place>[] {
  return FORMAT_IDS.filter((id): id is FormatIdAt<Place> => FORMATS[id].place === place);
}
