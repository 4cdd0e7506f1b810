import { getOrAdd } from "../../base/memo";
import { type PathTest, pathTest, wildcardSource } from "./call-path";
import { PACKAGE_FILES } from "./known";
import type { PackageFile, PackageRow } from "./package-file";

const filesByPackage = new Map<string, readonly PackageFile[]>();
const tests = { exact: new Map<PackageRow, PathTest>(), anyCase: new Map<PackageRow, PathTest>() };

/** A file that names the package outright comes before one that matches it by a wildcard. */
export function packageFileFor(name: string): PackageFile | undefined {
  return getOrAdd(filesByPackage, name, () => [
    ...PACKAGE_FILES.filter(({ packages }) => packages.includes(name)),
    ...PACKAGE_FILES.filter(({ packages }) =>
      packages.some((pattern) => pattern.includes("*") && new RegExp(`^${wildcardSource(pattern, ".*")}$`).test(name)),
    ),
  ])[0];
}

/** The row that decides on a call with this path. */
export function rowFor(
  file: PackageFile,
  names: readonly string[],
  spelling: keyof typeof tests = "exact",
): PackageRow | undefined {
  const compile = (row: PackageRow): PathTest => pathTest(row.calls, spelling === "anyCase" ? "i" : "");
  return file.rows.find((row) => getOrAdd(tests[spelling], row, compile)(names));
}
