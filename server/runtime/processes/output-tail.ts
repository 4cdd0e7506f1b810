const SHOWN_LINES = 12;
const LONGEST_LINE = 400;

const FRAME = /^\s+at \S/;
/** What Node prints around an uncaught error: the line of its own source that threw, and its version. */
const NODE_NOISE = /^node:internal\/.*\n.*\n\s*\^+\n|^Node\.js v\d.*/gm;
const STATES_CAUSE = /^\W*(?:[\w.]*(?:Error|Exception)\b|error\b|fatal\b|panic\b)/i;

/** The end of a process's output, shortened so that the cause of a crash stays in it. */
export function outputTail(output: string): string {
  const all = output.replace(NODE_NOISE, "").split("\n");
  // Of a stack, only the top frame says anything, and only if it is in the user's code.
  const lines = all.filter(
    (line, index) =>
      line.trim() !== "" && (!FRAME.test(line) || !(FRAME.test(all[index - 1] ?? "") || line.includes("node:"))),
  );
  const shown = lines.slice(-SHOWN_LINES);
  const cause = lines.slice(0, -SHOWN_LINES).findLast((line) => STATES_CAUSE.test(line));
  return [...(cause === undefined ? [] : [cause, "…"]), ...shown]
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
    .join("\n");
}
