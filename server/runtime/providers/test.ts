import type { TargetResult } from "../../../schemas/runs";
import { groupBy } from "../../base/collections";
import type { Provider } from "../../model/contracts/providers";
import { nameClashes } from "../../model/contracts/tool-faults";
import { inspect, type Inspection, resultOf, runRecordOf } from "./inspect";
import type { RunOptions } from "../run";
import { updateState } from "../storage/store";

/** Proves that each provider works. It calls no tool and never touches the lock. */
export async function testProviders(providers: readonly Provider[], options: RunOptions): Promise<TargetResult[]> {
  const inspections = (await inspect(providers, options)).map(withClashes);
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

/** A server does not work if two of its tools have one name, since the model API then refuses every request. */
function withClashes(inspection: Inspection): Inspection {
  const { provider, contract, warnings } = inspection;
  const faults = contract ? nameClashes(provider, contract) : [];
  if (faults.length === 0) return inspection;
  return { ...inspection, error: faults.join("\n"), warnings: warnings.filter((warning) => !faults.includes(warning)) };
}
