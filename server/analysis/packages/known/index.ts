import type { PackageFile } from "../package-file";
import { DATABASES } from "./databases";
import { SERVICES } from "./services";
import { UTILITIES } from "./utilities";

export const PACKAGE_FILES: readonly PackageFile[] = [...SERVICES, ...DATABASES, ...UTILITIES];
