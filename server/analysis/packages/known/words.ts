/** A long list of names, written with only space between them. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** A pattern for any one of these names. */
export function anyOf(text: string): string {
  return `{${words(text).join(",")}}`;
}
