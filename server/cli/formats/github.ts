import type { CheckResult } from "./result";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

/** Workflow commands, which GitHub Actions shows as annotations on a pull request. */
export function printGithub({ findings }: CheckResult): void {
  for (const { code, severity, message, file, line, endLine, column, endColumn } of findings) {
    // GitHub takes columns only for a span within one line.
    const place = { file, line, endLine, ...(line === endLine ? { col: column, endColumn } : {}), title: code };
    const properties = Object.entries(place).map(
      ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
    );
    console.log(`::${COMMANDS[severity]} ${properties.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
  }
}
