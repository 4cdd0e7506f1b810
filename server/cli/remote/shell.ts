/** What the `remote` commands share: the instance from the environment, a confirmation, and output. */
import colors from "picocolors";
import { TOKEN_VARIABLE, URL_VARIABLE } from "../../../schemas/remote";
import { type Engine, messageOf, type Project } from "../../engine";
import { exportableProjects } from "../../engine/export";
import { type DefinitionDocument, definitionNamed, type InstanceOptions } from "../../engine/remote";
import { onlyProject } from "../definitions";
import { goesAhead } from "../confirm";
import { print, printError, printJson } from "../output";
import { type RunFlags, withRunOptions } from "../run-options";

export interface RemoteFlags extends RunFlags {
  readonly yes?: boolean;
}

/** Only the process's own environment names the instance. No `.env` is read, as it is one of the project's files. */
export async function withInstance(
  flags: RemoteFlags,
  engine: Engine,
  run: (engine: Engine, options: InstanceOptions) => Promise<number>,
): Promise<void> {
  const { [URL_VARIABLE]: url = "", [TOKEN_VARIABLE]: token = "" } = process.env;
  const secret = (): Promise<string> =>
    token.trim()
      ? Promise.resolve(token)
      : Promise.reject(new Error(`Set ${TOKEN_VARIABLE} to an API key of your RevoEngine instance.`));
  try {
    process.exitCode = await withRunOptions(engine, flags, (options) =>
      run(engine, { ...options, url, urlSource: URL_VARIABLE, secret }),
    );
  } catch (error) {
    if (flags.format === "json") printJson({ error: messageOf(error) });
    throw error;
  }
}

/** The definition with this id, in or around the working directory. */
export function definitionHere(engine: Engine, id: string): [Project, DefinitionDocument] {
  const projects = engine.projects().filter((project) => project.definitionWithId(id));
  const candidates = projects.length > 0 ? projects : exportableProjects(engine).slice(0, 1);
  const project = onlyProject(engine, "Run the command inside one of these", candidates);
  return [project, definitionNamed(project, id)];
}

/** Shows the change before it is made. Beside JSON it goes to stderr. */
export async function confirm(
  { format, yes }: RemoteFlags,
  change: string,
  { signal }: InstanceOptions,
): Promise<boolean> {
  if (format === "json") printError(change);
  else print(painted(change));
  return yes === true || goesAhead(signal);
}

export function printReport<Report>(
  { format }: RemoteFlags,
  report: Report,
  inWords: (report: Report) => string,
): void {
  // The line of progress is still there.
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  if (format === "json") printJson(report);
  else print(painted(inWords(report)));
}

function painted(text: string): string {
  return text.replace(/^-.*/gm, colors.red).replace(/^\+.*/gm, colors.green).replace(/^@@.*/gm, colors.cyan);
}
