import type { PackageFile } from "../package-file";

/** No package has this name. It stands for a component's globals, also under `effects` in `plugwright.json`. */
export const COMPONENT_RUNTIME = "revoengine:runtime";

/** A transaction's `tx` has the same database methods as `api`. */
const onDatabase = (methods: string): string[] => [`^api.${methods}`, `^api.transactionDatabase*.<item>.${methods}`];

/** Sorted by the descriptions in RevoEngine's published `api.public.d.ts`. Calls into `lib` are judged by name. */
export const REVOENGINE: PackageFile = {
  title: "RevoEngine",
  packages: [COMPONENT_RUNTIME],
  rows: [
    { does: "runs-callback", calls: ["^api.transactionDatabase*"] },
    {
      does: "harmless",
      calls: ["^{util,sse}.**", "^api.{log,sleep,isDebug,enableDebug,disableDebug,currentUser,invocationContext}"],
    },
    { does: "http-request", calls: ["^api.httpCall.request"] },
    { does: "write", scope: "tenant", calls: ["^api.httpCall.target"], summary: "saves an HTTP response to Storage" },
    {
      // A tool that only reads may well keep a cache or hold a rate limit.
      does: "may-write",
      scope: "tenant",
      calls: [
        "^api.{set,getOrSet,compareAndSet,persist,expire,increment,decrement,remove}InstanceCache",
        "^api.{setInstanceCacheIfNotExists,acquireIdempotencyKey,rateLimit,concurrencyLimit,release*}",
      ],
      summary: "changes the instance's cache",
    },
    {
      does: "unread",
      calls: [
        "^api.{executeComponent,sftpExec,getFileUploadUrl}",
        "^transport.sftpCommands",
        "^vault.discoverIntegration",
        "^{execute,batch}.**",
        "^api.httpCall.options",
      ],
    },
    { does: "may-write", scope: "tenant", calls: ["^api.startDatabaseOperation"] },
    {
      does: "read",
      calls: [
        ...onDatabase("{get*,walk*,countDatabase,queryDatabase}"),
        "^api.{existsInstanceCache,listInstanceCache,previewAutomationOperation}",
        "^storage.{get*,explore,resolveFolderPath,walkFileData}",
        "^vault.{get*,listRevisions}",
        "^{agent,serviceAccount}.{get*,list*,watchMessage}",
      ],
    },
    {
      does: "destructive",
      scope: "tenant",
      calls: [
        ...onDatabase("{delete*,truncateDatabase}"),
        "^storage.deleteEntry",
        "^vault.delete",
        "^{agent,serviceAccount}.{delete,deleteThread,removeInboxItem,revokeKey}",
      ],
    },
    { does: "write", calls: ["^api.{triggerWebhook,retryWebhooks}"], summary: "sends a webhook" },
    { does: "write", calls: ["^api.sftpPut", "^transport.sftpExport"], summary: "uploads a file by SFTP" },
    {
      does: "write",
      scope: "tenant",
      calls: [
        ...onDatabase("{insertDatabaseData,upsertDatabaseData,updateDatabase*}"),
        "^api.{create,clone,export,import,restore}Database",
        "^api.{commitDatabaseImport,publishMessage,cancelJobs,retryJobs,cancelWebhooks}",
        "^api.trigger{Event,Target,Job,Jobs}",
        "^api.{appendFile,saveFile,createFile,createFolder,sftpGet}",
        "^storage.{ensureFolderPath,createFolder,putObject,compress,unpack,uploadPart}",
        "^storage.{create,extend,finalize,abort}UploadSession",
        "^storage.{update,move,archive,restore}Entry",
        "^vault.{create,update,rotate,connectIntegration,disconnectIntegration}",
        "^transport.sftpImport",
      ],
    },
    { does: "may-write", scope: "tenant", calls: ["^{agent,serviceAccount}.*"] },
  ],
};
