import type { TargetResult } from "../../schemas/runs";
import { groupBy } from "../base/collections";
import type { Provider } from "../model/contracts/providers";
import { inspect, resultOf, runRecordOf } from "./inspect";
import type { RunOptions } from "./run";
import { updateState } from "./store";

/** Proves that each provider works. It calls no tool and never touches the lock. A pass clears the last error. */
export async function testProviders(providers: readonly Provider[], options: RunOptions): Promise<TargetResult[]> {
  const inspections = await inspect(providers, options);
  const ran = inspections.filter((inspection) => resultOf(inspection).status !== "skipped");
  for (const [project, inProject] of groupBy(ran, ({ provider }) => provider.project)) {
    await updateState(project, ({ records }) => {
      for (const inspection of inProject) {
        const { id } = inspection.provider;
        const { sync, pending } = records.get(id) ?? {};
        const isRepaired = sync?.error !== undefined && inspection.error === undefined;
        records.set(id, { sync: isRepaired ? undefined : sync, pending, test: runRecordOf(inspection) });
      }
    });
  }
  return inspections.map(resultOf);
}
