import type { PackageFile } from "../../package-file";

export const AIRTABLE: PackageFile = {
  title: "Airtable",
  packages: ["airtable"],
  checkedWith: { airtable: "0.12.2" },
  rows: [
    {
      does: "harmless",
      calls: ["^{default,configure}", "{base,table,select}", "{base,default}.<call>", "eachPage.<item>"],
    },
    {
      does: "read",
      calls: ["select.{all,firstPage,eachPage}", "{<call>,table}.find", "{find,<item>}.{get,getId,fetch}"],
    },
    { does: "destructive", calls: ["destroy"] },
    {
      does: "write",
      calls: ["{create,update,save,patchUpdate,putUpdate,updateFields,replaceFields}", "{<call>,table}.replace"],
    },
  ],
};
