import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES, LISTENERS, QUERIES } from "./common";

/** The driver's own rows, which also hold for the collections that Mongoose hands out. */
export const MONGODB: PackageFile = {
  title: "MongoDB",
  packages: ["mongodb", "bson"],
  checkedWith: { mongodb: "7.10.1" },
  rows: [
    {
      does: "destructive",
      summary: "deletes data in MongoDB",
      calls: [
        anyOf("deleteOne deleteMany findOneAndDelete delete drop dropCollection dropDatabase dropIndex dropIndexes"),
        "{dropSearchIndex,removeUser}",
      ],
    },
    {
      does: "write",
      summary: "writes to MongoDB",
      calls: [
        anyOf("insertOne insertMany updateOne updateMany replaceOne findOneAndUpdate findOneAndReplace bulkWrite"),
        anyOf("rename renameCollection updateSearchIndex openUploadStream openUploadStreamWithId out"),
        "initialize*BulkOp.**.{insert,update,execute}",
      ],
    },
    // These change nothing when the index or the collection is there already.
    {
      does: "may-write",
      summary: "creates an index or a collection in MongoDB",
      calls: [anyOf("createIndex createIndexes createSearchIndex createSearchIndexes createCollection")],
    },
    { does: "aggregation", calls: ["aggregate"] },
    { does: "unread", calls: ["{command,runCursorCommand,addStage}"] },
    {
      does: "read",
      summary: QUERIES,
      calls: [
        anyOf("find findOne count countDocuments estimatedDocumentCount distinct watch stats options isCapped"),
        anyOf("indexes listIndexes indexExists indexInformation listSearchIndexes listCollections collections"),
        anyOf("listDatabases ping serverInfo serverStatus buildInfo openDownloadStream openDownloadStreamByName"),
      ],
    },
    { does: "runs-callback", calls: ["{withSession,withTransaction}"] },
    {
      does: "harmless",
      calls: [
        anyOf("MongoClient GridFSBucket connect close db collection admin"),
        anyOf("startSession endSession startTransaction commitTransaction abortTransaction"),
        anyOf(`toArray next tryNext hasNext forEach map stream explain rewind clone filter sort limit skip project
          batchSize maxTimeMS hint collation comment allowDiskUse match group lookup unwind geoNear withReadPreference withReadConcern`),
        anyOf("ObjectId UUID Binary Timestamp Double Int32 isValid createFromHexString toHexString getTimestamp"),
        "{equals,toNumber}",
        "{EJSON,Long,Decimal128}.*",
        LISTENERS,
      ],
    },
    COLUMN_VALUES,
  ],
};
