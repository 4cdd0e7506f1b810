/** Words for a server's process that does not start, or that ends before it answers. */
import { quote } from "../../base/wording";
import { valueIn } from "../processes/environment";
import type { StdioAddress } from "./connection";
import type { Diagnosis } from "./diagnosis";

/** As Node and Python word it. */
const MISSING_MODULE = /(?:Cannot find (?:package|module)|No module named) '?([^'\n]+)/;

export function describeStartFailure({ code }: NodeJS.ErrnoException, address: StdioAddress): Diagnosis | undefined {
  const command = quote(address.command);
  if (code === "EACCES") return { what: `The command ${command} is not executable.` };
  if (code !== "ENOENT") return undefined;
  const isPath = /[/\\]/.test(address.command);
  const search = `It was looked for on the PATH ${valueIn(address.env, "PATH") ?? ""}`;
  return {
    what: `The command ${command} was not found.`,
    advice: isPath ? relativePathAdvice([address.command]) : search,
    mayBeSettings: true,
  };
}

/** `log` is what the process wrote last. */
export function describeExit(ending: string, log: string, { args }: StdioAddress): Diagnosis {
  const what = `The server ${ending} before it answered.`;
  const missing = MISSING_MODULE.exec(log)?.[1];
  if (missing !== undefined && !/^[./\\]|^\w:[/\\]/.test(missing)) {
    return {
      what: `${what} It needs the package ${quote(missing)}, which is not installed.`,
      advice: "Install the server's dependencies in the folder or environment that it runs from.",
    };
  }
  // If an import failed, the script itself was found, so its path is not the cause.
  const isFound = /imported from|Require stack/.test(log);
  return { what, advice: isFound ? undefined : relativePathAdvice(args), mayBeSettings: !isFound };
}

function relativePathAdvice(words: readonly string[]): string | undefined {
  const path = words.find((word) => /^\.\.?[/\\]|^[\w-][\w./-]*\.(?:[cm]?[jt]s|py|sh)$/.test(word));
  return (
    path &&
    `As under Ravel, it starts in an empty working directory, where the relative path ${quote(path)} is not the team's file. Give an absolute path.`
  );
}
