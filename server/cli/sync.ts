import { type Command, Option } from "commander";
import type { TargetResult } from "../../schemas/runs";
import {
  canonical,
  didYouMean,
  type Engine,
  list,
  messageOf,
  nearMiss,
  type Project,
  type Provider,
  quote,
  type RunOptions,
} from "../engine";
import { nameOfProvider, pathOfProvider, providersAskedAbout, sync, test, unreadableResults } from "../engine/sync";
import { printTargets } from "./formats/targets";
import { printJson } from "./output";
import { type RunFlags, shownPlace, timeoutOption, withRunOptions } from "./run-options";
import { EXIT, formatOption, openEngine, refusal } from "./shell";

interface ProviderFlags extends RunFlags {
  readonly only?: string;
  readonly accept?: boolean;
  readonly frozen?: boolean;
}

type Run = (
  providers: readonly Provider[],
  options: RunOptions,
  wholeProjects: readonly Project[],
) => Promise<TargetResult[]>;

export function addTestAndSyncCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("[path]", "a folder or file (default: the working directory)")
      .option(
        "--only <id>",
        "run only this MCP server, plugin or definition, by its name or its id (such as sales:tracker)",
      )
      .addOption(timeoutOption())
      .addOption(formatOption(["text", "json"]));

  command(
    "test",
    "connect to each MCP server, load each plugin and validate each definition, without calling a tool",
  ).action((path: string | undefined, flags: ProviderFlags) => runCommand(path, flags, test));
  command(
    "sync",
    "record the tools of each MCP server, plugin and definition in plugwright.lock.json, and show what changed",
  )
    .option("--accept", "record the changes that await review; if none do, record what each server offers now")
    .addOption(new Option("--frozen", "write no lock, and fail on any difference (for CI)").conflicts("accept"))
    .action((path: string | undefined, flags: ProviderFlags) =>
      runCommand(path, flags, (providers, options, wholeProjects) =>
        sync(providers, options, { ...flags, wholeProjects }),
      ),
    );
}

async function runCommand(path: string | undefined, flags: ProviderFlags, run: Run): Promise<void> {
  try {
    const engine = openEngine(path === undefined ? [] : [path]);
    const providers = selected(engine, flags.only);
    const wholeProjects =
      flags.only === undefined ? engine.projects().filter(({ root }) => engine.isAskedAbout(root)) : [];
    const includeDisabled =
      flags.only !== undefined || providers.some((provider) => engine.paths.includes(pathOfProvider(provider)));
    const results = await withRunOptions(engine, flags, (options) =>
      run(providers, { ...options, includeDisabled }, wholeProjects),
    );
    const unreadable = flags.only === undefined ? unreadableResults(engine) : [];
    const targets = [...results, ...unreadable].map((result) => ({ ...result, location: shownPlace(result.location) }));
    if (flags.format === "json") printJson({ targets });
    else printTargets(targets, flags.frozen);
    process.exitCode = targets.some(({ status }) => status === "failed" || status === "drifted")
      ? EXIT.failed
      : EXIT.ok;
  } catch (error) {
    if (flags.format === "json") printJson({ targets: [], error: messageOf(error) });
    throw error;
  }
}

function selected(engine: Engine, only: string | undefined): readonly Provider[] {
  const reason = refusal(engine);
  if (reason !== undefined) throw new Error(reason);
  const providers = providersAskedAbout(engine);
  if (only === undefined) return providers;

  const byId = providers.filter(({ id }) => id === only);
  const isMeant = (provider: Provider): boolean =>
    nameOfProvider(provider).value === only || pathOfProvider(provider) === canonical(only);
  const named = byId.length > 0 ? byId : providers.filter(isMeant);
  if (named.length > 0) return named;
  const ids = providers.map(({ id }) => id);
  const suggestion = nearMiss(only, [...ids, ...providers.flatMap((provider) => nameOfProvider(provider).value ?? [])]);
  const choices = ids.length > 0 ? ` The providers are ${list(ids.map(quote), "and", 10)}.` : "";
  throw new Error(`No provider is named ${quote(only)}.${didYouMean(suggestion) || choices}`);
}
