const ZERO_WIDTH_SPACE = "\u200b";

/** VS Code turns `[text](command:…)` in a notification into a link, and `$(name)` in a list into an icon. */
export function plain(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, `${ZERO_WIDTH_SPACE}(`);
}
