/** The arguments of well-known programs that are an address to fetch or a file to print. */
import { FILE_PRINTERS } from "../../base/programs";
import { HOLE } from "../evaluator/values";
import type { PiecedText } from "../flows/texts";
import type { SinkOutcome } from "./call";

/** `leadsToOperand` are the flags that take no value. The word after any other flag may be that flag's value. */
const PROGRAMS = [
  {
    name: /^curl$/,
    sink: "host",
    leadsToOperand:
      /^(?:-[sSLfkiIvgGNO46]+|--(?:url|silent|show-error|location|fail|insecure|include|head|compressed|verbose))$/,
  },
  { name: /^wget$/, sink: "host", leadsToOperand: /^(?:-[qcS46]+|-q?O-|-nv|--(?:quiet|no-verbose|spider))$/ },
  { name: /^cat$/, sink: "path", leadsToOperand: /^-/ },
  { name: FILE_PRINTERS, sink: "path", leadsToOperand: /^-[ncw]?\d+$/ },
] as const;

export function operandSinks([program, ...args]: readonly PiecedText[]): SinkOutcome[] {
  const known = PROGRAMS.find(({ name }) => name.test(program?.pattern.replace(/^.*\//, "") ?? ""));
  if (!known) return [];
  // The words after a gap come in no known order, so any of them may be a flag's value.
  const gap = args.findIndex(({ holes }) => holes.some(({ value }) => value.kind === "union" && !value.options[0]));
  const texts = args.slice(0, gap < 0 ? undefined : gap).filter(({ pattern }, index) => {
    const before = args[index - 1]?.pattern ?? "";
    const isValue = /^-(?!-?$)[^=]*$/.test(before) && !known.leadsToOperand.test(before);
    return !pattern.startsWith("-") && !isValue;
  });
  return [{ kind: "sink", sink: known.sink, texts }];
}

/** The words of the first command in a line, without their quotes. */
export function wordsOfLine({ pattern, holes }: PiecedText): PiecedText[] {
  const left = [...holes];
  const [command = ""] = /^(?:"[^"]*"|'[^']*'|[^|;&<>\n])*/.exec(pattern) ?? [];
  return (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => ({
    pattern: word.replace(/["']/g, ""),
    holes: left.splice(0, word.split(HOLE).length - 1),
  }));
}
