/** Holds the rows for service SDKs against what each of the SDK's methods really sends. */
import { CALLED_SDKS } from "./requests-called.mjs";
import { DESCRIBED_SDKS } from "./requests-described.mjs";
import { startMock } from "./requests-mock.mjs";
import { RECORDED_SDKS } from "./requests-recorded.mjs";

const READING = new Set(["read", "harmless"]);
const WRITING = new Set(["write", "destructive"]);

/**
 * Each SDK's `methods` yields `{ path, writes, evidence }`, where `writes` is undefined if the evidence does not tell.
 * Its `onlyReads` matches the paths that look like writes on the wire and are not, such as a search sent as a POST.
 */
export async function checkRequests(installFolder, packageFiles, { rowFor }) {
  const mock = await startMock();
  const disagreements = [];
  try {
    for (const sdk of [...DESCRIBED_SDKS, ...CALLED_SDKS, ...RECORDED_SDKS]) {
      const file = packageFiles.find(({ checkedWith = {} }) => sdk.name in checkedWith);
      if (!file) continue;
      const methods = [];
      for await (const method of sdk.methods(installFolder, mock))
        methods.push({ ...method, does: rowFor(file, method.path.split("."))?.does });
      const judged = methods.filter(({ writes }) => writes !== undefined);
      const wrong = judged.filter(({ path, writes, does }) =>
        (writes && !sdk.onlyReads?.test(path) ? READING : WRITING).has(does),
      );
      disagreements.push(
        ...wrong.map(({ path, does, evidence }) => `${sdk.name}: ${path} is "${does}", but ${evidence}`),
      );
      if (judged.length === 0) disagreements.push(`${sdk.name}: no method could be checked`);
      const listed = judged.filter(({ does }) => does).length;
      console.log(`${sdk.name}: checked ${judged.length} of ${methods.length} methods; ${listed} of those have a row`);
    }
  } finally {
    mock.close();
  }
  return [...disagreements, ...mock.refused.map((target) => `An SDK tried to connect to ${target}, and was stopped`)];
}
