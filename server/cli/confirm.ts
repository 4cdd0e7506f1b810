import { createInterface } from "node:readline/promises";
import { printError } from "./output";

/** Asks at the terminal. Without one, the answer is no. */
export async function goesAhead(signal?: AbortSignal): Promise<boolean> {
  if (!process.stdin.isTTY) {
    printError("plugwright: There is no terminal to ask in. To make this change, run the command again with --yes.");
    return false;
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question("Go ahead? [y/N] ", { signal }).catch(() => ""), closed]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
