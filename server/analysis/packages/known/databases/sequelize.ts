import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES, QUERIES } from "./common";

export const SEQUELIZE: PackageFile = {
  title: "a database",
  packages: ["sequelize", "sequelize-typescript"],
  checkedWith: { sequelize: "6.37.8" },
  rows: [
    {
      does: "destructive",
      summary: "deletes data through Sequelize",
      calls: ["{destroy,truncate,bulkDelete,drop*,removeColumn}"],
    },
    {
      does: "write",
      summary: "writes rows through Sequelize",
      calls: [
        anyOf("create bulkCreate findOrCreate findCreateFind upsert update save increment decrement restore"),
        "{bulkInsert,bulkUpdate}",
      ],
    },
    { does: "may-write", summary: "changes a database's schema", calls: ["{sync,createTable,addColumn,addIndex}"] },
    { does: "sql", calls: ["query"] },
    { does: "sql-piece", calls: ["literal"] },
    { does: "runs-callback", calls: ["transaction"] },
    {
      does: "read",
      summary: QUERIES,
      calls: [
        anyOf("findAll findOne findByPk findAndCountAll findOrBuild count min max sum aggregate reload"),
        anyOf("authenticate describe describeTable showAllTables"),
      ],
    },
    {
      does: "harmless",
      calls: [
        "^default",
        anyOf("Sequelize Model define init model close commit rollback getQueryInterface scope unscoped build"),
        anyOf("hasOne hasMany belongsTo belongsToMany addScope getAttributes getTableName fn col where cast escape"),
        anyOf("get set getDataValue setDataValue changed previous validate"),
        "DataTypes.*",
      ],
    },
    COLUMN_VALUES,
  ],
};
