import type { Location } from "../base/location";
import { nameOf, parentOf } from "../base/paths";
import { maskSecrets } from "../base/secrets";
import { printable } from "../base/wording";
import type { FeatureHost } from "./query";

const LONGEST_TEXT = 1000;
const MOST_BULLETS = 12;

/** What starts emphasis, code, HTML, a link, a bare address or a block. An underscore inside a word starts nothing. */
const MARKUP = /[\\`*[\]<>&~|$@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=\bwww)\.|^[#+=-]|(?<=^\d+)[.)]/gi;

/** A user's or a server's text, such that it shows as written and does nothing. */
export function plain(text: string): string {
  return oneLine(text).replace(MARKUP, "\\$&");
}

/** The same, as a code span. */
export function code(text: string): string {
  const line = oneLine(text) || " ";
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, pad] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
  return fence + pad + line + pad + fence;
}

/** For an editor that shows no Markdown. It undoes the escapes, code spans, links and bold that this file writes. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(
    /\\(.)|(`+)(.+?)\2(?!`)|\]\([^)]*\)|\[|\*\*/g,
    (_, escaped?: string, _fence?: string, span?: string) => escaped ?? span?.trim() ?? "",
  );
}

/** For a label that is not Markdown. */
export function oneLine(text: string): string {
  const line = printable(maskSecrets(text).replace(/\s+/g, " ")).trim();
  return line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT)}…` : line;
}

export function link(host: FeatureHost, at: Location): string {
  const { uri, line } = host.addressOf(at);
  const address = uri.replaceAll("(", "%28").replaceAll(")", "%29");
  return `[${plain(shortPath(at.path))}:${line}](${address}#L${line})`;
}

/** A team has many files of each name, so the folder belongs to it. */
export function shortPath(path: string): string {
  return `${nameOf(parentOf(path))}/${nameOf(path)}`;
}

export function paragraphs(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}

/** Empty without items. */
export function section(title: string, items: readonly string[]): string {
  const more = items.length - MOST_BULLETS;
  const shown = more > 1 ? [...items.slice(0, MOST_BULLETS), `and ${more} more`] : items;
  return items.length === 0 ? "" : `**${title}**\n\n${shown.map((item) => `- ${item}`).join("\n")}`;
}
