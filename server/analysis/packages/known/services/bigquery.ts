import type { PackageFile } from "../../package-file";

export const BIGQUERY: PackageFile = {
  title: "BigQuery",
  packages: ["@google-cloud/bigquery"],
  checkedWith: { "@google-cloud/bigquery": "8.3.1" },
  rows: [
    { does: "harmless", calls: ["^BigQuery", "{dataset,table,job}", "BigQuery.{date,datetime,time,timestamp,int}"] },
    { does: "sql", calls: ["{query,createQueryJob,createQueryStream}"] },
    {
      does: "read",
      calls: [
        "{getDatasets,getTables,getJobs,getModels,getRoutines,getRows,getMetadata,getQueryResults,exists}",
        "createReadStream",
      ],
    },
    { does: "destructive", calls: ["delete"] },
    {
      does: "write",
      calls: [
        "{createDataset,createTable,createRoutine,insert,load,extract,createLoadJob,createCopyJob,createExtractJob}",
        "{createWriteStream,setMetadata}",
        "{dataset,table}.create",
        "table.copy",
      ],
    },
  ],
};
