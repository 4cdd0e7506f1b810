import type { TargetResult } from "../../schemas/runs";
import { groupBy } from "../base/collections";
import type { Provider } from "../model/contracts/providers";
import { inspect, resultOf, runRecordOf } from "./inspect";
import type { RunOptions } from "./run";
import { updateState } from "./store";

/** Proves that each provider works. It calls no tool and never touches the lock. */
export async function testProviders(providers: readonly Provider[], options: RunOptions): Promise<TargetResult[]> {
  const inspections = await inspect(providers, options);
  const ran = inspections.filter((inspection) => resultOf(inspection).status !== "skipped");
  for (const [project, inProject] of groupBy(ran, ({ provider }) => provider.project)) {
    await updateState(project, ({ records }) => {
      for (const inspection of inProject) {
        const { id } = inspection.provider;
        records.set(id, { ...records.get(id), test: runRecordOf(inspection) });
      }
    });
  }
  return inspections.map(resultOf);
}
