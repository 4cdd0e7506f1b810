import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES } from "./common";

const DELETES = "deletes from a vector store";
const WRITES = "writes to a vector store";
const READS = "searches a vector store";

export const PINECONE: PackageFile = {
  title: "Pinecone",
  packages: ["@pinecone-database/pinecone"],
  checkedWith: { "@pinecone-database/pinecone": "8.2.0" },
  rows: [
    { does: "destructive", summary: DELETES, calls: ["delete*"] },
    { does: "write", summary: WRITES, calls: ["{upsert*,update*,create*,configureIndex,startImport,cancelImport}"] },
    {
      does: "read",
      summary: READS,
      calls: ["{query,fetch*,searchRecords,list*,describe*}", "inference.{embed,rerank}"],
    },
    { does: "harmless", calls: ["{Pinecone,index,Index,namespace}"] },
    COLUMN_VALUES,
  ],
};

export const QDRANT: PackageFile = {
  title: "Qdrant",
  packages: ["@qdrant/js-client-rest"],
  checkedWith: { "@qdrant/js-client-rest": "1.18.0" },
  rows: [
    { does: "destructive", summary: DELETES, calls: ["{delete*,clearPayload,recreateCollection}"] },
    {
      does: "write",
      summary: WRITES,
      calls: ["{upsert,update*,create*,recover*,batchUpdate,setPayload,overwritePayload}"],
    },
    {
      does: "read",
      summary: READS,
      calls: [anyOf("search* query* recommend* discover* get* list* scroll count retrieve facet collectionExists")],
    },
    { does: "harmless", calls: ["^QdrantClient"] },
    COLUMN_VALUES,
  ],
};

export const CHROMA: PackageFile = {
  title: "Chroma",
  packages: ["chromadb"],
  checkedWith: { chromadb: "3.5.0" },
  rows: [
    { does: "destructive", summary: DELETES, calls: ["{delete*,reset}"] },
    { does: "write", summary: WRITES, calls: ["{add,upsert,update,modify,fork,createCollection}"] },
    { does: "may-write", summary: "creates a collection that is missing", calls: ["getOrCreateCollection"] },
    {
      does: "read",
      summary: READS,
      calls: [anyOf("query search get peek count getCollection listCollections countCollections heartbeat version")],
    },
    { does: "harmless", calls: ["^{ChromaClient,CloudClient}", "rows"] },
    COLUMN_VALUES,
  ],
};
