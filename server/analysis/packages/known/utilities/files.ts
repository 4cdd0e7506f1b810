import type { PackageFile } from "../../package-file";
import { words } from "../words";

export const FILE_REMOVERS: PackageFile = {
  title: "the disk",
  packages: words("rimraf del trash"),
  rows: [{ does: "removes-file", calls: ["**"] }],
};

export const FOLDER_MAKERS: PackageFile = {
  title: "the disk",
  packages: words("mkdirp make-dir"),
  rows: [{ does: "makes-folder", calls: ["**"] }],
};

export const FILE_WRITERS: PackageFile = {
  title: "the disk",
  packages: words("write-file-atomic write-json-file"),
  rows: [{ does: "writes-file", calls: ["^*"] }],
};

export const FILE_FINDERS: PackageFile = {
  title: "the disk",
  packages: words(`glob globby fast-glob tinyglobby fdir readdirp find-up pkg-dir read-pkg read-package-up
    load-json-file path-exists which`),
  rows: [{ does: "read", summary: "reads files", calls: ["**"] }],
};
