/** Why a module of the project was not read, and what would let it be. */
import { describeBytes, LIMITS } from "../../base/limits";
import type { Unresolved } from "../../platform/ravel/resolver";
import type { Obstacle } from "../../readers/document";
import type { ModuleObstacle } from "./values";

export const NOT_FOUND: Readonly<Record<Unresolved["sought"], ModuleObstacle>> = {
  file: { cause: "matches no file", advice: "Correct the import, or generate the file." },
  alias: {
    cause: "is a path alias that leads to no file",
    advice: 'Correct the import, or the "paths" in tsconfig.json.',
  },
  "subpath-import": {
    cause: "leads to no file",
    advice: 'Correct the import, or the "imports" in package.json.',
  },
  "workspace-package": {
    cause: "is a package of this project whose code was not found",
    advice: 'Build it, or check its folder and the "exports" in its package.json.',
  },
};

export const UNKNOWN_TYPE: ModuleObstacle = {
  cause: "is not TypeScript, JavaScript or JSON",
  advice: "Only files of those kinds can be read.",
};

export const INVALID_JSON: ModuleObstacle = { cause: "is not valid JSON", advice: "Correct its syntax." };

export const TOO_DEEP: ModuleObstacle = {
  cause: "is nested too deeply to read",
  advice: "Move the deeply nested part to a module of its own.",
};

export const TOO_MANY_STEPS: ModuleObstacle = {
  cause: `takes more than ${LIMITS.evaluationSteps} steps to load`,
  advice: "Move its large data or heavy setup to a module of its own.",
};

export function fileObstacle(obstacle: Obstacle): ModuleObstacle {
  switch (obstacle.kind) {
    case "not-text":
      return { cause: "is not UTF-8 text", advice: "Save it as UTF-8." };
    case "too-large":
      return { cause: `is larger than ${describeBytes(obstacle.limit)}`, advice: "Split it into smaller modules." };
    case "unreadable":
      return { cause: `cannot be read (${obstacle.reason})`, advice: "Make the file readable." };
  }
}
