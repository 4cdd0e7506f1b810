import type * as vscode from "vscode";
import type { TryPlan, TryRequest, TryResult } from "../../schemas/try";
import { plain } from "../plain";

interface Question {
  readonly title: string;
  /** The first is the safest. */
  readonly ways: readonly (vscode.QuickPickItem & { readonly request: TryRequest })[];
}

/** What to ask before a call may go further than it has. Undefined once there is nothing left to allow. */
export function nextQuestion(
  { tool, confirmation }: TryPlan,
  { status, runs, dryRun, refused }: TryResult,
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
  const forReal = `This is not a sandbox. ${confirmation ?? ""}`;

  if (status === "proposed" && runs) {
    // To approve a tool that is declared to read is no leave to write.
    const mayWrite = confirmation !== undefined;
    const approval = way("Approve and run", forReal, { allowWrites: mayWrite });
    return { title: `${tool} needs approval`, ways: mayWrite ? [rehearsal, approval] : [approval] };
  }
  if (status === "needs-confirmation" && dryRun) {
    const detail =
      "A dry run cannot hold these back, so they happen for real. Requests that may write are still held back.";
    const ways = [way("Run again and allow files and subprocesses", detail, { dryRun, allowWrites: true })];
    return { title: `${tool} tried to ${refused}`, ways };
  }
  if (status === "needs-confirmation")
    return { title: `${tool} may make real changes`, ways: [rehearsal, way("Run", forReal, { allowWrites: true })] };
  if (status !== "held" || dryRun) return undefined;
  const detail = "This is not a sandbox. The request in the report was held back, and not sent.";
  return { title: `${tool} tried to write`, ways: [way("Run again and send it", detail, { allowWrites: true })] };
}
