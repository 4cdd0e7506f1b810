import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

const QUERY_MS = 10_000;

export interface Lifetime {
  readonly pid: number;
  /** Both in milliseconds since 1970. */
  readonly startedAt: number;
  readonly exitedAt: number;
}

/** The children that an exited process left behind. `taskkill /T` cannot find them, but each still names its parent. */
export async function orphansOf(parent: Lifetime): Promise<number[]> {
  const powershell = path.join(
    process.env.SystemRoot ?? "C:\\Windows",
    "System32/WindowsPowerShell/v1.0/powershell.exe",
  );
  const query = `Get-CimInstance Win32_Process -Filter 'ParentProcessId=${parent.pid}' | ForEach-Object { '{0} {1}' -f $_.ProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }`;
  const args = ["-NoProfile", "-NonInteractive", "-Command", query];
  const { stdout } = await promisify(execFile)(powershell, args, { windowsHide: true, timeout: QUERY_MS });
  return bornDuring(parent, stdout);
}

/** Windows reuses ids, so a process that started outside the parent's life is a stranger's child. */
export function bornDuring({ startedAt, exitedAt }: Lifetime, listing: string): number[] {
  return [...listing.matchAll(/^(\d+) (\d+)\s*$/gm)]
    .filter(([, , born]) => Number(born) >= startedAt && Number(born) <= exitedAt)
    .map(([, pid]) => Number(pid));
}
