import type { PackageFile } from "../../package-file";

export const APIFY: PackageFile = {
  title: "Apify",
  packages: ["apify-client"],
  checkedWith: { "apify-client": "2.25.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^ApifyClient",
        "ApifyClient.build",
        "{actor,dataset,keyValueStore,requestQueue,run,task,schedule,webhook}",
        "{actors,builds,datasets,keyValueStores,requestQueues,runs,tasks,schedules,webhooks}",
        "{log,user,store,lastRun}",
      ],
    },
    { does: "write", calls: ["{getOrCreate,listAndLockHead}"] },
    // An actor is a program, and most only scrape.
    { does: "unread", calls: ["{actor,task}.{call,start,build}"] },
    { does: "read", calls: ["{get*,list*,downloadItems,recordExists,waitForFinish,monthlyUsage,limits}"] },
    { does: "destructive", calls: ["delete*"] },
    {
      does: "write",
      calls: ["{create,update*,pushItems,setRecord,addRequest,batchAddRequests,abort,resurrect,reboot}"],
    },
  ],
};
