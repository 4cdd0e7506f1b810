const ENTRY = /^( *)([a-z]\w{0,40}):(?: +(\d{1,9}|[a-z][\w ,./()'-]*[\w.)]))?$/i;
const KEYWORD = /^(?:true|false|null)$/i;

/**
 * Reads frontmatter that is nothing but `key: words` and `key: 12` lines, at most one level deep. Nearly all of it is,
 * and the full parser would take a third of the time of checking a large team. Undefined for anything else.
 */
export function parsePlainYaml(yaml: string): Record<string, unknown> | undefined {
  const top: Record<string, unknown> = {};
  let open: { key: string; indent?: string; entries: Record<string, unknown> } | undefined;
  for (const line of yaml.split(/\r?\n/)) {
    const [, indent, key = "", text] = ENTRY.exec(line) ?? [];
    if (indent === undefined || KEYWORD.test(key) || (text !== undefined && KEYWORD.test(text))) return undefined;
    if (indent === "") open = text === undefined ? { key, entries: {} } : undefined;
    else if (open && text !== undefined && indent === (open.indent ??= indent)) top[open.key] = open.entries;
    else return undefined;
    const holder = open && indent !== "" ? open.entries : top;
    if (Object.hasOwn(holder, key)) return undefined;
    holder[key] = text === undefined ? null : /^\d/.test(text) ? Number(text) : text;
  }
  return top;
}
