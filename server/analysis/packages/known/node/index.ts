import type { PackageFile } from "../../package-file";
import { computing } from "./computing";
import { files } from "./files";
import { globals } from "./globals";
import { processes } from "./processes";
import { ravel } from "./ravel";
import { zod } from "./zod";

/** Node itself, the packages that stand in for its modules, and the two that every plugin imports. */
export const NODE: readonly PackageFile[] = [globals, ...computing, files, ...processes, ravel, zod];
