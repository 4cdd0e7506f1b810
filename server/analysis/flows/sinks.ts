/** Which characters would let a hole's value change what a piece of text does. */
import type { Sink } from "../../readers/facts/flows";
import { HOLE } from "../evaluator/values";
import type { Source, SourceFinder } from "./sources";
import type { Hole, PiecedText } from "./texts";

export interface Exposure {
  readonly hole: Hole;
  /** The hole is harmless if its value has none of these. */
  readonly dangerous: string;
  /** Code that checks for any of these, or replaces it, gets no warning. */
  readonly checkedFor: string;
  /** The value is a whole command, statement, program or address, and not a piece of one. */
  readonly isWhole: boolean;
}

type HoleRisk = Omit<Exposure, "hole">;

const QUOTES = "'\"`";
const STATEMENT_START = /(?:^|;|\b(?:FROM|AS|COPY)\s*\(|\bCURSOR\s+FOR|\bEXPLAIN\b[\w\s(),]*)\s*$/i;

/** `before` and `after` are the text around a hole. Undefined where no value can do harm. */
const RISKS: Readonly<Record<Sink, (before: string, after: string) => HoleRisk | undefined>> = {
  shell(before) {
    const quote = openQuote(before, "'\"", (open) => open !== "'");
    const isWhole = /(?:^|[;&|]|sh\s+-\w*c|\bsudo|-Command)\s*["']?$/.test(before);
    if (quote === "'") return { dangerous: "'", checkedFor: "'", isWhole };
    return quote
      ? { dangerous: '"$`\\', checkedFor: "$", isWhole }
      : { dangerous: "'\"`$;&|<>()\\ \n", checkedFor: ";", isWhole };
  },
  sql(before) {
    const quote = openQuote(before.replace(/--.*\n|\/\*[^]*?\*\//g, ""), QUOTES, () => false);
    if (quote) return { dangerous: `${quote}\\`, checkedFor: quote, isWhole: false };
    const isWhole = STATEMENT_START.test(before);
    return { dangerous: "'\"`;()\\ \n", checkedFor: isWhole ? "(" : "(;", isWhole };
  },
  code(before) {
    const quote = openQuote(before, QUOTES, () => true);
    // In a string literal, a quote, a backslash, `$` or a line break can end the string or start code.
    return quote
      ? { dangerous: `${quote}\\$\n`, checkedFor: quote, isWhole: false }
      : { dangerous: "'\"`;(\\", checkedFor: "(\\", isWhole: true };
  },
  path: (before) => ({ dangerous: "/\\", checkedFor: "/.", isWhole: before === "" }),
  host(before, after) {
    const start = before === "" ? "" : /^[a-z]+:\/\/([^/?#]*)$/i.exec(before)?.[1];
    // After an unknown base URL, the hole is probably in the path and not in the host.
    if (start === undefined || start.startsWith(HOLE)) return undefined;
    return { dangerous: "/@\\", checkedFor: "/@", isWhole: !start && /^(?:$|[/?#:\0])/.test(after) };
  },
};

export function exposuresIn(sink: Sink, { pattern, holes }: PiecedText): Exposure[] {
  let offset = -1;
  return holes.flatMap((hole) => {
    offset = pattern.indexOf(HOLE, offset + 1);
    const risk = RISKS[sink](pattern.slice(0, offset), pattern.slice(offset + 1));
    return risk ? [{ hole, ...risk }] : [];
  });
}

/** Whether no value in its holes can make the text do anything else than it seems to. */
export function isSealed(sink: Sink, text: PiecedText, finder: SourceFinder): boolean {
  return exposuresIn(sink, text).every(({ hole, dangerous }) => lacks(finder.ofText(hole.value), dangerous));
}

/** A parameter such as `../pages?` would send the request to another route. */
export function canLeaveRoute({ pattern, holes }: PiecedText, sources: SourceFinder): boolean {
  const inPath = holes.slice(0, (pattern.split("?")[0] ?? "").split(HOLE).length - 1);
  return inPath.some(
    ({ value }) =>
      !lacks(
        sources.ofText(value).filter(({ kind }) => kind === "parameter"),
        "/",
      ),
  );
}

export function lacks(sources: readonly Source[], characters: string): boolean {
  return sources.every(({ absent }) => characters.split("").every((each) => absent.includes(each)));
}

/** The quote that is open at the end of the text. `isEscaped` tells whether a backslash escapes there. */
function openQuote(text: string, quotes: string, isEscaped: (open: string | undefined) => boolean): string | undefined {
  let open: string | undefined;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === "\\" && isEscaped(open)) index++;
    else if (character === open) open = undefined;
    else if (!open && quotes.includes(character)) open = character;
  }
  return open;
}
