import type * as vscode from "vscode";
import type { TryPlan, TryRequest, TryResult } from "../../schemas/try";
import { plain } from "../plain";

interface Question {
  readonly title: string;
  /** The first is the safest. */
  readonly ways: readonly (vscode.QuickPickItem & { readonly request: TryRequest })[];
  /** No way is safe, so Enter alone must not take one. */
  readonly cancelsFirst?: boolean;
}

/** What to ask before a call may go further than it has. Undefined once there is nothing left to allow. */
export function nextQuestion(
  { tool, confirmation }: TryPlan,
  { status, runs, dryRun, held, refused, isLocal }: TryResult,
): Question | undefined {
  const way = (label: string, detail: string, request: TryRequest): Question["ways"][number] => ({
    label,
    detail: plain(detail),
    request,
  });
  const rehearsal = way(
    "Dry run",
    runs?.kind === "server"
      ? "Shows the call, and does not send it to the server."
      : "Sends only requests that read, and shows the first one that may write.",
    { dryRun: true },
  );
  const forReal = `Nothing is held back. ${confirmation ?? ""}`;

  if (status === "proposed" && runs) {
    // Approving a tool that is declared to read does not let it write.
    const mayWrite = confirmation !== undefined;
    const approval = way("Approve and run", mayWrite ? forReal : "Whatever writes is held back.", {
      allowWrites: mayWrite,
    });
    return { title: `${tool} needs approval`, ways: mayWrite ? [rehearsal, approval] : [approval] };
  }
  if (isLocal) {
    const detail = "These happen for real. Requests that may write are still held back.";
    const local = way("Run again and allow files and subprocesses", detail, { dryRun: true, allowWrites: true });
    const whole = way("Run again and allow everything", forReal, { allowWrites: true });
    return { title: `${tool} tried to ${refused}`, ways: dryRun ? [local] : [local, whole], cancelsFirst: true };
  }
  if (status === "needs-confirmation" && !held && refused === undefined)
    return { title: `${tool} may make real changes`, ways: [rehearsal, way("Run", forReal, { allowWrites: true })] };
  if ((!held && refused === undefined) || (dryRun && status === "held")) return undefined;
  return {
    title: `${tool} tried to ${refused ?? "send a request that may write"}`,
    ways: [way(held ? "Run again and send it" : "Run again and connect", forReal, { allowWrites: true })],
    cancelsFirst: true,
  };
}
