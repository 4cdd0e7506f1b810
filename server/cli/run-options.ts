/** What the commands that run providers share: a timeout, Ctrl-C, progress and secrets. */
import { InvalidArgumentError, Option } from "commander";
import { SECRET_VARIABLE_PREFIX, type SecretRequest, type SourcePlace } from "../../schemas/runs";
import { type Engine, LIMITS, printable, type RunOptions } from "../engine";
import { shown } from "./shell";

export interface RunFlags {
  readonly format: "text" | "json";
  /** In seconds. */
  readonly timeout: number;
}

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export function timeoutOption(description = "how long each provider may take"): Option {
  return new Option("--timeout <seconds>", description).default(LIMITS.runMs / 1000).argParser((text) => {
    if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number of seconds above 0.");
    return Number(text);
  });
}

/** A signal cancels the run, which ends its processes before this returns. */
export async function withRunOptions<T>(
  engine: Engine,
  { timeout }: RunFlags,
  run: (options: RunOptions) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort(new Error("Cancelled."));
  const showProgress = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${printable(text).slice(0, process.stderr.columns - 1)}`);
  };
  for (const signal of INTERRUPTS) process.on(signal, cancel);
  try {
    return await run({
      signal: controller.signal,
      timeoutMs: timeout * 1000,
      onProgress: ({ done, total, waitingFor }) => showProgress(`[${done}/${total}] ${waitingFor}`),
      secret: (request) => Promise.resolve(request).then(secretFromEnvironment),
    });
  } finally {
    showProgress("");
    for (const signal of INTERRUPTS) process.off(signal, cancel);
  }
}

/** A second variable binds the secret to its origin, so that editing a definition's URL cannot send it elsewhere. */
function secretFromEnvironment({ origin, binding, purpose }: SecretRequest): string {
  const name = SECRET_VARIABLE_PREFIX + binding.toUpperCase().replace(/[^A-Z0-9]/g, "_");
  const [value, bound] = [process.env[name], process.env[`${name}_ORIGIN`]];
  if (!value) throw new Error(`Set ${name} to ${purpose}, and ${name}_ORIGIN to ${origin}.`);
  const isAllowed = bound
    ? URL.canParse(bound) && new URL(bound).origin === origin
    : ["localhost", "127.0.0.1", "[::1]"].includes(new URL(origin).hostname);
  if (!isAllowed)
    throw new Error(`${name} was not sent to ${origin}. If it is meant for that server, set ${name}_ORIGIN to it.`);
  return value;
}

export function shownPlace(place: SourcePlace | undefined): SourcePlace | undefined {
  return place && { ...place, file: shown(place.file) };
}
