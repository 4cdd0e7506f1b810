// A builder that writes stays a writer whichever of its methods is called next. This lists those methods from the real
// builders, none of which is connected to a database.
import { createRequire } from "node:module";
import path from "node:path";

/** They show the query, or are the language's own, and send nothing. */
const ONLY_DESCRIBE = /^(?:toSQL|toQuery|toString|compile|get[A-Z]\w*|on|once|off|emit|\w*Listeners?)$/;

/** For each package, the path of a verb and the builder that it gives back. */
const WRITING_BUILDERS = {
  knex(require) {
    const table = require("knex")({ client: "pg" })("users");
    return { "default.<call>.del": table.clone().del(), "default.<call>.insert": table.clone().insert({}) };
  },
  kysely(require) {
    const { Kysely, PostgresDialect } = require("kysely");
    const db = new Kysely({ dialect: new PostgresDialect({}) });
    const verbs = ["deleteFrom", "insertInto", "replaceInto", "updateTable", "mergeInto"];
    return Object.fromEntries(verbs.map((verb) => [`Kysely.${verb}`, db[verb]("users")]));
  },
  "drizzle-orm"(require) {
    const builders = ["pg", "mysql", "sqlite"].flatMap((dialect) => {
      const core = require(`drizzle-orm/${dialect}-core`);
      const db = require(`drizzle-orm/${dialect}-proxy`).drizzle(() => undefined);
      const table = core[`${dialect}Table`]("users", { name: core.text() });
      return [
        [`${dialect}.delete`, db.delete(table)],
        [`${dialect}.insert.values`, db.insert(table).values({ name: "" })],
        [`${dialect}.update.set`, db.update(table).set({ name: "" })],
      ];
    });
    return Object.fromEntries(builders);
  },
  mongoose(require) {
    const { Query } = require("mongoose");
    return { "model.deleteMany": new Query().deleteMany(), "model.updateMany": new Query().updateMany({}, {}) };
  },
};

export function checkBuilders(folder, files, { rowFor }) {
  const require = createRequire(path.join(folder, "package.json"));
  return Object.entries(WRITING_BUILDERS).flatMap(([name, buildersOf]) => {
    const file = files.find(({ packages }) => packages.includes(name));
    return Object.entries(file ? buildersOf(require) : {}).flatMap(([verb, builder]) =>
      methodsOf(builder).flatMap((method) => {
        const does = rowFor(file, [...verb.split("."), method])?.does;
        const isHidden = ["read", "harmless"].includes(does) && !ONLY_DESCRIBE.test(method);
        return isHidden ? `${name}: ${verb}.${method} writes, but its row says ${does}.` : [];
      }),
    );
  });
}

function methodsOf(object) {
  if (object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([name, { value }]) => typeof value === "function" && name !== "constructor")
    .map(([name]) => name);
  return [...new Set([...own, ...methodsOf(Object.getPrototypeOf(object))])];
}
