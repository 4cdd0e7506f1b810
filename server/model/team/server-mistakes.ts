/** Server settings that work in a shell or in another MCP client, and that Ravel takes literally. */
import { isDefined, uniqueBy } from "../../base/collections";
import { SDK_VARIABLE } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import { describeMisreading } from "../../readers/env";
import { envUsesOf, type ServerConfig } from "../../readers/tools-json";
import { envEntry } from "./env";
import type { Agent } from "./team";

export interface ServerMistake {
  readonly node: DataNode<string>;
  /** It never repeats the value, which may hold a secret. */
  readonly message: string;
  readonly correction?: {
    /** It names no more of the value than the message does. */
    readonly title: string;
    /** The whole value as Ravel would understand it. */
    readonly value: string;
    /** The arguments that go before those in `args`. */
    readonly args?: readonly string[];
  };
}

/** `$KEY` as in a shell, or `${env:KEY}` as in an editor's settings. */
const FOREIGN_VARIABLE = /(?<![\w$])\$([A-Z_][A-Z0-9_]+)(?![\w$])|\$\{env:([A-Za-z_]\w*)\}/g;
/** After such a flag the arguments are a script, which the shell expands itself. */
const SHELL_FLAG = /^(?:-[a-z]*c|\/c|-command)$/i;
/** Splitting at spaces would change what such a command line means. */
const SHELL_SYNTAX = /["'`\\|&;<>*~]|^\s*(?:\w+=|cd\s)/;
const LAUNCHER = /(?:^|[\\/])(?:node|npx|bunx?|deno|tsx|python[\d.]*|uvx?|docker|java|ruby|bash|sh)(?:\.exe|\.cmd)?$/;
export const SCRIPT_FILE = /\.(?:[cm]?[jt]s|py|sh|rb|jar)$/;

/** The likely causes, in the server's settings and the `.env` lines that it uses, when it does not start or refuses us. */
export function likelyCauses(agent: Agent, server: ServerConfig): string[] {
  const entries = uniqueBy(envUsesOf(server), ({ key }) => key).flatMap(({ key }) => envEntry(agent, key) ?? []);
  return [
    ...[...commandMistakes(server), ...foreignVariables(server)].map(({ message }) => message),
    ...entries.map(describeMisreading).filter(isDefined),
  ];
}

export function foreignVariables({ node: server }: ServerConfig): ServerMistake[] {
  const texts = [
    ...["headers", "url", "command"].flatMap((key) => server.get(key).allTexts()),
    ...literalArguments(server),
  ];
  return texts.flatMap((node) => {
    const [match] = node.value.matchAll(FOREIGN_VARIABLE);
    if (!match) return [];
    const [written, shellKey, editorKey] = match;
    const meant = `\${${shellKey ?? editorKey}}`;
    return {
      node,
      message: `Ravel does not expand ${written}, so the server gets that very text in place of the value. Write ${meant}.`,
      correction: { title: `Write ${meant}`, value: node.value.replace(FOREIGN_VARIABLE, "${$1$2}") },
    };
  });
}

export function commandMistakes({ node: server, transport }: ServerConfig): ServerMistake[] {
  const command = server.get("command").text();
  if (transport !== "stdio" || !command) return [];
  if (isCommandLine(command.value)) {
    const message =
      'Ravel starts a server without a shell, so it looks for a program named like this whole command line. Give only the program in "command", and each argument as an item of "args".';
    const [value = "", ...args] = command.value.trim().split(/\s+/);
    const correction = { title: 'Move the arguments to "args"', value, args };
    return [{ node: command, message, correction: SHELL_SYNTAX.test(command.value) ? undefined : correction }];
  }
  // A server may expand "~" in its own arguments, but nothing does so for the program or its script.
  const [script] = LAUNCHER.test(command.value)
    ? literalArguments(server).filter(({ value }) => SCRIPT_FILE.test(value))
    : [];
  return [command, script]
    .filter(isDefined)
    .filter(({ value }) => /^~[\\/]/.test(value))
    .map((node) => ({
      node,
      message:
        'Ravel starts a server without a shell, so "~" is not expanded and this file is not found. Write ${HOME} in its place.',
      correction: { title: 'Write ${HOME} for "~"', value: `\${HOME}${node.value.slice(1)}` },
    }));
}

/** A path may hold spaces too, as in `C:\Program Files\nodejs\node.exe`. */
function isCommandLine(command: string): boolean {
  const [program = "", ...rest] = command.replace(SDK_VARIABLE, "/variable").trim().split(/\s+/);
  return (
    rest.length > 0 &&
    (!/[\\/]/.test(program) || LAUNCHER.test(program) || rest.some((word) => /^--?\w|^\.?\//.test(word)))
  );
}

function literalArguments(server: DataNode): DataNode<string>[] {
  const args = server.get("args").texts();
  return args.some(({ value }) => SHELL_FLAG.test(value)) ? [] : args;
}
