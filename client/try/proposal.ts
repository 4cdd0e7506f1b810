import type { Target } from "../../schemas/protocol/common";
import { TRY, type TryReport } from "../../schemas/protocol/try";
import { requestWithProgress, requireTrust, saveFiles } from "../running";
import type { TryServices } from "./try-tool";

/** Repeats a proposal of Ravel's as a dry run. Its input may hold a secret, so only the server reads it. */
export async function tryProposal(
  { server, reports }: TryServices,
  target: Target,
  debug: boolean,
): Promise<TryReport> {
  requireTrust();
  await saveFiles();
  const title = `${debug ? "Debugging" : "Trying"} the call of ${target.tool}`;
  const report = await requestWithProgress(server, title, TRY, { target, debug, dryRun: true });
  await reports.show(report);
  return report;
}
