import { isSecretName } from "./credential-names";

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** Formats that their issuers made recognisable. */
const TOKEN_FORMATS =
  /\b(?:sk-(?:ant-|proj-)?(?=[\w-]{0,60}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,}|AKIA[A-Z0-9]{16}|AIza[\w-]{35}|eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]{8,})/dg;
/** Its lines may be joined by escapes, and its end may have been cut off. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\+[nr]|\s)*((?:(?!-----)[^"'`]){16,20000}?(?=(?:\\+[nr]|\s)*-----END)|[A-Za-z0-9+/=]{16,}(?:(?:\\+[nr]|\s)+[A-Za-z0-9+/=]{16,})*)/dg;
const WEBHOOK_PATH = /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks)\/[\w/]*\/([\w-]{20,})/dg;
const URL_PASSWORD = /:\/\/[^\s:/@"']{0,200}:([^\s/@"']{1,200})@/dg;
const AUTH_SCHEME = /\b(?:Bearer|Basic) +([\w.~+/=-]{16,})/dg;
const ASSIGNMENT = /(?<![\w-])([\w-]{1,60})(?:=|["']?: *["']?)(?=([^\s&"',;]{8,500}))/dg;

const PLACEHOLDER = /\$\{|^\$[A-Z_]|\{\{|^<.*>$|^%\w+%$|your[-_ ]|x{4}|\*{3}|\.{3}|changeme|placeholder|redacted/i;
/** As in "Password: 12-character minimum". */
const COMPOUND_WORD = /^[a-z]{0,8}\d{1,3}(?:-[a-z]{2,16})+[.)]?$/;

/** Whether a value in a credential's place is one, and not a variable, a placeholder, a path or a word. */
export function looksLikeCredential(value: string): boolean {
  if (value.length < 8 || PLACEHOLDER.test(value) || /^(?:[./~]|https?:)|\s|^[A-Z]+(?:_[A-Z0-9]+)+$/.test(value))
    return false;
  return /\d/.test(value) && /[a-z]/i.test(value);
}

/** Credentials that free text gives away by their format or by what stands before them. */
export function findSecrets(text: string): TextRange[] {
  const ranges: TextRange[] = [];
  const scan = (pattern: RegExp, group: number, accept: (secret: string, match: RegExpExecArray) => boolean): void => {
    // Not `matchAll`, which copies the pattern each time and so takes most of the time on a short text.
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      const [start, end] = match.indices?.[group] ?? [0, 0];
      if (accept(text.slice(start, end), match)) ranges.push({ start, end });
    }
  };
  scan(TOKEN_FORMATS, 0, (secret) => !PLACEHOLDER.test(secret) && !secret.endsWith("EXAMPLE"));
  scan(PRIVATE_KEY, 1, (body) => /[A-Za-z0-9+/=]{16}/.test(body));
  scan(WEBHOOK_PATH, 1, (secret) => !PLACEHOLDER.test(secret));
  scan(URL_PASSWORD, 1, (secret) => !PLACEHOLDER.test(secret) && !/^pass(?:word)?$/i.test(secret));
  scan(AUTH_SCHEME, 1, looksLikeCredential);
  scan(
    ASSIGNMENT,
    2,
    (secret, [lead, name = ""]) =>
      isSecretName(name) &&
      secret.length >= 12 &&
      looksLikeCredential(secret) &&
      !(lead.endsWith(": ") && COMPOUND_WORD.test(secret)),
  );
  return ranges.sort((a, b) => a.start - b.start);
}

/** Overwrites credentials, and any further ranges, with asterisks of the same length. */
export function maskSecrets(text: string, further: readonly TextRange[] = []): string {
  return [...findSecrets(text), ...further].reduce(
    (masked, { start, end }) =>
      masked.slice(0, start) + masked.slice(start, end).replace(/[^\r\n]/g, "*") + masked.slice(end),
    text,
  );
}
