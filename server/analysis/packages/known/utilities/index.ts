import type { PackageFile } from "../../package-file";

export const UTILITIES: readonly PackageFile[] = [];
