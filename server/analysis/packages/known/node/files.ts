import type { PackageFile } from "../../package-file";

const fileCalls = (names: string): string[] => [`^{${names}}`, `^{${names}}Sync`, `^promises.{${names}}`];

export const files: PackageFile = {
  title: "the disk",
  packages: ["fs", "fs-extra", "graceful-fs"],
  checkedWith: { "fs-extra": "11.3.2", "@types/fs-extra": "11.0.4", "@types/node": "22.18.0" },
  rows: [
    // A handle that was opened for reading can still do these.
    { does: "write", summary: "changes a file's attributes", calls: ["open.{chmod,chown,utimes}"] },
    { does: "makes-scratch-folder", calls: fileCalls("mkdtemp") },
    { does: "removes-file", calls: fileCalls("rm,rmdir,unlink,remove,emptyDir,emptydir") },
    {
      does: "writes-file",
      calls: [
        ...fileCalls("writeFile,appendFile,truncate,chmod,chown,utimes,lchown,lutimes"),
        "^createWriteStream",
        ...fileCalls("outputFile,outputJson,outputJSON,writeJson,writeJSON,ensureFile,createFile"),
      ],
    },
    {
      does: "copies-file",
      calls: fileCalls("copyFile,cp,copy,symlink,link,ensureLink,ensureSymlink,createLink,createSymlink"),
    },
    { does: "moves-file", calls: fileCalls("rename,move") },
    { does: "makes-folder", calls: fileCalls("mkdir,mkdirp,mkdirs,ensureDir") },
    { does: "opens-file", calls: fileCalls("open") },
    {
      does: "reads-file",
      calls: [
        ...fileCalls("read*,stat,lstat,fstat,statfs,access,exists,pathExists,realpath,opendir,glob"),
        "^{createReadStream,watch}",
        "^promises.watch",
      ],
    },
    // What may be done with a handle or a stream was settled when it was opened.
    {
      does: "harmless",
      calls: [
        ...fileCalls("close,fsync,write,writev"),
        "{open,opendir,createReadStream,createWriteStream,watch}.*.**",
        "{read,stat,lstat,fstat}*.*.**",
      ],
    },
  ],
};
