/** By custom, a server on the older transport ends its path so. */
export function looksLikeSse(url: string): boolean {
  return /\/sse\/?(?:\?|$)/.test(url);
}
