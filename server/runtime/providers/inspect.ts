import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Contract } from "../../../schemas/lock";
import type { SourcePlace, TargetResult } from "../../../schemas/runs";
import type { RunRecord } from "../../../schemas/state";
import { getOrAdd } from "../../base/memo";
import { list, messageOf, printable, quote } from "../../base/wording";
import { invisibilityOf } from "../../model/contracts/invisibility";
import { activityOf } from "../../model/contracts/provider-status";
import { digestOf, fingerprintOf, type Provider } from "../../model/contracts/providers";
import { toolFaults } from "../../model/contracts/tool-faults";
import { definitionContract, definitionWarnings } from "./definition";
import { type Connection, connectionOf } from "../mcp/connection";
import type { ToolList } from "../mcp/listing";
import { loadPlugin } from "../plugin/load";
import { HttpRefusal, ProviderError, type RunOptions } from "../run";

const AT_ONCE = 8;

/** What a provider offers now, or why that is not known. With neither, it was skipped. */
export interface Inspection {
  readonly provider: Provider;
  /** Taken before the run, so that an edit made meanwhile leaves the result stale. */
  readonly fingerprint: string;
  readonly contract?: Contract;
  /** A plugin's contract with the parts of its zod 4 schemas that the model does not get. */
  readonly writtenContract?: Contract;
  readonly error?: string;
  readonly httpStatus?: number;
  readonly location?: SourcePlace;
  readonly warnings: readonly string[];
  readonly connectMs?: number;
  readonly patienceMs?: number;
  readonly validatedOnly?: boolean;
}

type Reading = Omit<Inspection, "provider" | "fingerprint">;

/** Reads providers concurrently. One failure does not stop the rest; a cancel waits until all have been ended. */
export async function inspect(providers: readonly Provider[], given: RunOptions): Promise<Inspection[]> {
  const options = { ...given, secret: askingOnce(given) };
  if (options.signal) setMaxListeners(0, options.signal);
  const limit = pLimit(AT_ONCE);
  const listings = new Map<string, Promise<ToolList>>();
  let done = 0;
  const running = new Set<Provider>();
  const report = (): void => {
    const ids = Array.from(running, ({ id }) => id);
    options.onProgress?.({ done, total: providers.length, waitingFor: list(ids, "and", 3) });
  };
  const inTurn = <T>(provider: Provider, work: () => Promise<T>): Promise<T> =>
    limit(() => {
      options.signal?.throwIfAborted();
      running.add(provider);
      report();
      return work();
    });

  async function read(provider: Provider): Promise<Reading> {
    const activity = activityOf(provider);
    if (activity === "deleted" || (activity === "disabled" && !options.includeDisabled)) {
      const advice =
        activity === "disabled"
          ? ` To run it anyway, pass \`--only ${provider.id}\`, or run it from its own row in Sync Status.`
          : "";
      return { warnings: [`Skipped ${quote(provider.id)}, which is ${activity}.${advice}`] };
    }
    if (provider.kind === "plugin") return inTurn(provider, () => loadPlugin(provider.plugin, options));
    if (provider.kind === "definition" && provider.definition.kind !== "mcp_server") {
      return { contract: definitionContract(provider), warnings: definitionWarnings(provider), validatedOnly: true };
    }
    const connection = await connectionOf(provider, options);
    // The MCP client is slow to load.
    const [{ inSession }, { listTools }] = await Promise.all([import("../mcp/session"), import("../mcp/listing")]);
    const { root } = provider.project;
    const listing = getOrAdd(listings, identityOf(connection, root), () =>
      inTurn(provider, () => inSession(connection, options, (session) => listTools(session, root))),
    );
    const reading = await listing.catch((error: unknown) => failure(provider, error));
    const seen =
      provider.kind === "server"
        ? asSeenByRavel({ ...reading, patienceMs: connection.patienceMs })
        : asSeenByRevoEngine(reading);
    return { ...seen, warnings: [...connection.warnings, ...seen.warnings] };
  }

  const inspections = await Promise.all(
    providers.map(async (provider) => {
      const fingerprint = fingerprintOf(provider);
      const reading = await read(provider).catch((error: unknown) => failure(provider, error));
      if (options.signal?.aborted && !reading.contract)
        return { provider, fingerprint, warnings: [`Cancelled before ${quote(provider.id)} had finished.`] };
      done++;
      running.delete(provider);
      report();
      const faults = reading.contract ? toolFaults(provider, reading.contract) : [];
      return { provider, fingerprint, ...reading, warnings: [...reading.warnings, ...faults] };
    }),
  );
  if (!options.keepsFinished || done === 0) options.signal?.throwIfAborted();
  return inspections;
}

/** A remote server is the same from any team, but a process may depend on where it starts. */
function identityOf({ address, folder, connectTimeoutMs }: Connection, projectRoot: string): string {
  return digestOf([address, connectTimeoutMs, address.transport === "stdio" ? folder : projectRoot]);
}

/** The user closed the prompt for a secret, which says nothing about the server. */
class PromptDismissed extends Error {}

function askingOnce({ secret, signal }: RunOptions): RunOptions["secret"] {
  const answers = new Map<string, Promise<string | undefined>>();
  const oneAtATime = pLimit(1);
  return (request) =>
    getOrAdd(answers, `${request.origin} ${request.binding}`, () =>
      oneAtATime(async () => {
        const value = signal?.aborted ? undefined : await secret(request);
        if (value === undefined) throw new PromptDismissed(`${request.purpose} was not entered`);
        return value;
      }),
    );
}

function failure({ id }: Provider, error: unknown): Reading {
  if (error instanceof PromptDismissed)
    return { warnings: [`Skipped ${quote(id)}, because ${printable(error.message)}.`] };
  const location = error instanceof ProviderError ? error.location : undefined;
  const httpStatus = error instanceof HttpRefusal ? error.httpStatus : undefined;
  return { error: printable(messageOf(error)), httpStatus, location, warnings: [] };
}

function asSeenByRavel(reading: Reading): Reading {
  const shortfall = reading.contract && invisibilityOf(reading.contract, reading);
  return shortfall ? { ...reading, warnings: [...reading.warnings, shortfall] } : reading;
}

function asSeenByRevoEngine(reading: Reading): Reading {
  const { contract } = reading;
  return { ...reading, contract: contract && { ...contract, invisible: undefined, invisibleBecause: undefined } };
}

export function resultOf(inspection: Inspection): TargetResult {
  const { provider, contract, error, httpStatus, location, warnings, validatedOnly } = inspection;
  const status = error !== undefined ? "failed" : contract ? "ok" : "skipped";
  return {
    id: provider.id,
    status,
    tools: namesIn(contract),
    changes: [],
    warnings,
    error,
    httpStatus,
    location,
    validatedOnly,
  };
}

export function namesIn(contract: Contract | undefined): string[] {
  return contract?.tools.map(({ name }) => name) ?? [];
}

export function runRecordOf({ fingerprint, error, connectMs, patienceMs }: Inspection): RunRecord {
  return { time: new Date().toISOString(), fingerprint, error, connectMs, patienceMs };
}
