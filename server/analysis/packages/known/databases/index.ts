import type { PackageFile } from "../../package-file";

export const DATABASES: readonly PackageFile[] = [];
