import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES } from "./common";

export const CHROMA: PackageFile = {
  title: "Chroma",
  packages: ["chromadb"],
  checkedWith: { chromadb: "3.5.0" },
  rows: [
    { does: "destructive", summary: "deletes from a vector store", calls: ["{delete*,reset}"] },
    { does: "write", summary: "writes to a vector store", calls: ["{add,upsert,update,modify,fork,createCollection}"] },
    { does: "may-write", summary: "creates a collection that is missing", calls: ["getOrCreateCollection"] },
    {
      does: "read",
      summary: "searches a vector store",
      calls: [anyOf("query search get peek count getCollection listCollections countCollections heartbeat version")],
    },
    { does: "harmless", calls: ["^{ChromaClient,CloudClient}", "rows"] },
    COLUMN_VALUES,
  ],
};
