import type { PackageFile } from "../../package-file";

export const MEILISEARCH: PackageFile = {
  title: "Meilisearch",
  packages: ["meilisearch"],
  checkedWith: { meilisearch: "0.62.0" },
  rows: [
    { does: "harmless", calls: ["^Meili*earch", "index"] },
    { does: "read", calls: ["{get*,search*,fetch*,multiSearch,health,isHealthy,waitForTask*,waitTask}"] },
    { does: "destructive", calls: ["delete*"] },
    { does: "write", calls: ["{create*,addDocuments*,update*,reset*,swapIndexes,cancelTasks}"] },
  ],
};
