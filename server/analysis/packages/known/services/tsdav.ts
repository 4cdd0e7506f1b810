import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const TSDAV: PackageFile = {
  title: "a calendar or contacts server",
  packages: ["tsdav"],
  checkedWith: { tsdav: "2.3.4" },
  rows: [
    { does: "harmless", calls: ["^{DAVClient,getBasicAuthHeaders}"] },
    // An account here is the client's own record of what it finds on the server.
    signingIn(["{createDAVClient,login,createAccount}"]),
    { does: "read", calls: ["{fetch*,propfind,*Query,*MultiGet,supportedReportSet,isCollectionDirty}"] },
    { does: "destructive", calls: ["delete{Object,CalendarObject,VCard}"] },
    { does: "write", calls: ["{create,update}{Object,CalendarObject,VCard}", "make{Calendar,Collection}"] },
  ],
};
