import type { PackageFile } from "../../package-file";

export const GOOGLE_APIS: PackageFile = {
  title: "a Google API",
  packages: ["googleapis", "@googleapis/*", "google-auth-library"],
  checkedWith: {
    "@googleapis/drive": "22.0.0",
    "@googleapis/gmail": "18.0.0",
    "@googleapis/calendar": "16.0.0",
    "@googleapis/sheets": "14.0.0",
    "@googleapis/docs": "10.0.0",
    "@googleapis/people": "8.0.0",
    "@googleapis/searchconsole": "6.0.1",
    "@googleapis/analyticsdata": "5.0.1",
    "google-auth-library": "10.9.1",
  },
  rows: [
    // A name straight from the package, or from `google`, makes a client: `drive()`, `google.gmail()`.
    {
      does: "harmless",
      calls: [
        "^*",
        "^google.*",
        "^*_v*.*",
        "auth.{OAuth2,GoogleAuth,JWT,fromJSON}",
        "{setCredentials,generateAuthUrl}",
        "{OAuth2,OAuth2Client}.on",
      ],
    },
    {
      does: "http-request",
      calls: ["{OAuth2,OAuth2Client,GoogleAuth,JWT,getClient,getIdTokenClient}.{request,fetch}"],
    },
    {
      does: "read",
      calls: [
        "*.{get,list,search,batchGet}",
        "{getClient,getIdTokenClient,getProjectId,getAccessToken,getRequestHeaders}",
        "{OAuth2,OAuth2Client}.{getToken,getTokenInfo,refreshAccessToken,verifyIdToken}",
        "JWT.authorize",
        "users.getProfile",
        "settings.get*",
        "files.{export,download,generateIds,listLabels}",
        "changes.getStartPageToken",
        "events.instances",
        "{freebusy,searchanalytics}.query",
        "spreadsheets.getByDataFilter",
        "values.batchGetByDataFilter",
        "people.{getBatchGet,searchContacts,listDirectoryPeople,searchDirectoryPeople}",
        "properties.{runReport,runRealtimeReport,batchRunReports}",
      ],
    },
    { does: "destructive", calls: ["*.{delete*,batchDelete*,emptyTrash,clear,batchClear*}"] },
    { does: "write", summary: "sends mail", calls: ["{messages,drafts}.send"] },
    {
      does: "write",
      calls: [
        "*.{create*,insert,update*,patch,batchUpdate*,batchCreate*,append,modify*,batchModify,copyTo,move,import}",
        "*.{quickAdd,trash,untrash,watch,stop,hide,unhide}",
        "files.copy",
        "{revokeToken,revokeCredentials}",
      ],
    },
  ],
};
