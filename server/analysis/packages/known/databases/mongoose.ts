import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { chain, QUERIES } from "./common";
import { MONGODB } from "./mongodb";

const QUERY_STEPS = anyOf(`exec where equals gt gte lt lte in nin ne and or nor all regex elemMatch size select sort
  limit skip lean populate session collation hint maxTimeMS orFail setOptions read set cursor clone explain allowDiskUse
  batchSize comment slice transform readConcern near within`);

export const MONGOOSE: PackageFile = {
  title: "MongoDB",
  packages: ["mongoose"],
  checkedWith: { mongoose: "9.13.6" },
  rows: [
    {
      does: "destructive",
      summary: "deletes data in MongoDB",
      calls: chain(anyOf("deleteOne deleteMany findOneAndDelete findByIdAndDelete"), "*"),
    },
    {
      does: "write",
      summary: "writes to MongoDB",
      calls: [
        ...chain(anyOf("updateOne updateMany replaceOne findOneAndUpdate findOneAndReplace findByIdAndUpdate"), "*"),
        "{save,create,bulkSave}",
      ],
    },
    { does: "may-write", summary: "changes indexes in MongoDB", calls: ["{syncIndexes,ensureIndexes,cleanIndexes}"] },
    { does: "aggregation", calls: ["aggregate.**.append"] },
    { does: "read", summary: QUERIES, calls: ["{findById,exists,populate}"] },
    { does: "runs-callback", calls: ["transaction"] },
    { does: "keeps-callback", calls: ["Schema.**.{pre,post,method,static}"] },
    {
      does: "harmless",
      calls: [
        anyOf("Schema model discriminator createConnection disconnect asPromise useDb getClient isValidObjectId"),
        "Schema.**.{index,virtual,plugin,add,path}",
        // A new document is only in memory until it is saved.
        "model.<call>",
        "models.*",
        QUERY_STEPS,
        anyOf("eachAsync addFields facet sample sortByCount replaceRoot graphLookup unionWith search"),
        anyOf("toObject get id isModified markModified validate validateSync hydrate getFilter getQuery"),
      ],
    },
    ...MONGODB.rows,
  ],
};
