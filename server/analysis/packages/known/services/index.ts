import type { PackageFile } from "../../package-file";

export const SERVICES: readonly PackageFile[] = [];
