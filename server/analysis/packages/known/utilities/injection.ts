import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

const DECORATORS = anyOf(`Injectable Inject Optional Module Global Controller SetMetadata Service injectable inject
  injectAll singleton scoped Get Post Put Patch Delete HttpCode Header`);

/** What a container hands out is the project's own code, so a call on it has no row. */
export const INJECTION: PackageFile = {
  title: "dependency injection",
  packages: ["@nestjs/common", "tsyringe", "inversify", "typedi"],
  checkedWith: { "@nestjs/common": "12.7.2", tsyringe: "4.10.0", typedi: "0.10.0" },
  rows: [
    {
      does: "harmless",
      calls: [`^${DECORATORS}`, `^${DECORATORS}.<call>`, `^${DECORATORS}.<call>.<call>`, "^*Exception", "^Logger.**"],
    },
  ],
};
