import picomatch from "picomatch";
import {
  CALL_EFFECTS,
  type DeclaredEffects,
  type DeclaredRoutes,
  ENV_SECRECIES,
  type EnvSecrecy,
  type Level,
  LEVELS,
  settingsSchema,
} from "../../schemas/settings";
import { parentOf, relative } from "../base/paths";
import type { DataNode } from "./data";
import type { DataDocument, TextFile } from "./document";
import { type Guard, readGuards } from "./guards";
import { readJson } from "./json";
import { validated } from "./validate";

export interface Settings extends DataDocument {
  /** Every entry that names a rule, so that the names can be checked. */
  readonly ruleEntries: readonly [string, DataNode][];
  readonly effects: DeclaredEffects;
  readonly routes: DeclaredRoutes;
  readonly env: Readonly<Record<string, EnvSecrecy>>;
  readonly guards: readonly Guard[];
  levelOf(code: string, path: string): Level | undefined;
  secrecyOf(variable: string): EnvSecrecy | undefined;
  ignores(path: string): boolean;
}

/** A faulty entry is reported and skipped; the others still apply. */
export function readSettings(file: TextFile): Settings {
  const document = validated(readJson(file), { schema: settingsSchema });
  const { root } = document;
  const folder = parentOf(file.path);
  const layers = [
    { matches: (): boolean => true, rules: root.get("rules") },
    ...root
      .get("overrides")
      .items()
      .map((override) => ({ matches: matcher(folder, override.get("files")), rules: override.get("rules") })),
  ];
  const env = new Map(
    root
      .get("env")
      .entries()
      .flatMap(([name, node]) => {
        const secrecy = node.oneOf(ENV_SECRECIES);
        return secrecy ? [[name, secrecy.value] as const] : [];
      }),
  );
  return {
    ...document,
    ruleEntries: layers.flatMap(({ rules }) => rules.entries()),
    effects: Object.fromEntries(
      root
        .get("effects")
        .entries()
        .map(([name, calls]) => [name, effectsIn(calls)]),
    ),
    routes: Object.fromEntries(
      root
        .get("routes")
        .entries()
        .flatMap(([route, effect]) => (effect.value === "read" ? [[route, "read" as const]] : [])),
    ),
    env: Object.fromEntries(env),
    guards: readGuards(document),
    levelOf: (code, path) =>
      layers
        .map(({ matches, rules }) =>
          rules.get(code).exists && matches(path) ? rules.get(code).oneOf(LEVELS) : undefined,
        )
        .findLast(Boolean)?.value,
    secrecyOf: (variable) => env.get(variable),
    ignores: matcher(folder, root.get("ignore")),
  };
}

function effectsIn(calls: DataNode): DeclaredEffects[string] {
  return Object.fromEntries(
    calls.entries().flatMap(([pattern, node]) => {
      const effect = node.oneOf(CALL_EFFECTS);
      return effect ? [[pattern, effect.value]] : [];
    }),
  );
}

function matcher(folder: string, list: DataNode): (path: string) => boolean {
  const globs = list
    .texts()
    .map(({ value }) => value.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, ""))
    .filter((glob) => glob.length > 0 && glob.length < 1000);
  if (globs.length === 0) return () => false;
  const withContents = (glob: string): string[] => [glob, `${glob}/**`];
  const excepted = globs.filter((glob) => /^!./.test(glob)).map((glob) => glob.slice(1));
  const isMatch = picomatch(globs.filter((glob) => !glob.startsWith("!")).flatMap(withContents), {
    dot: true,
    ignore: excepted.flatMap(withContents),
  });
  return (path) => isMatch(relative(folder, path));
}
