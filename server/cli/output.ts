/** All that the command line prints goes through here, since a CI runner takes some lines of a log for commands. */

export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

export function printJson(value: unknown): void {
  // `##[` can only be within a string, where an escape keeps the value.
  process.stdout.write(`${JSON.stringify(value, null, 2).replaceAll("##[", "##\\u005b")}\n`);
}

/** GitHub Actions obeys `::name` at the start of a line, even an indented one, and `##[name` anywhere. */
function inert(text: string): string {
  return text.replace(/^([^\S\r\n]*)::/gm, "$1\\::").replaceAll("##[", "##\\[");
}
