import type { PackageFile } from "../../package-file";

const ON_A_CHILD = "{on,once,off,kill,unref,pipe,setEncoding,write,end,destroy,resume,remove*,quiet,nothrow,lines}";

export const processes: readonly PackageFile[] = [
  {
    title: "a subprocess",
    packages: ["child_process", "cross-spawn"],
    rows: [
      { does: "subprocess", calls: ["^{exec,execFile,spawn,fork,execSync,execFileSync,spawnSync,default,sync}"] },
      { does: "harmless", calls: [`*.${ON_A_CHILD}`] },
    ],
  },
  { title: "a subprocess", packages: ["shelljs"], rows: [{ does: "subprocess", calls: ["^exec"] }] },
  {
    title: "the runtime",
    packages: ["vm"],
    rows: [
      { does: "runs-code", calls: ["^{runIn*Context,Script,compileFunction}"] },
      { does: "harmless", calls: ["^{createContext,isContext}"] },
    ],
  },
  {
    title: "a subprocess",
    packages: ["execa", "zx", "tinyexec", "nano-spawn"],
    checkedWith: { execa: "9.6.0", zx: "8.8.5" },
    rows: [
      { does: "subprocess", calls: ["^{execa*,$,default,x,exec}", "^{execa*,$}.{sync,s}", "^{execa*,$}.**.<call>"] },
      {
        does: "harmless",
        calls: ["*.{on,once,kill,unref,setEncoding,quiet,nothrow,lines}", "^{quote,sleep,chalk}.**"],
      },
    ],
  },
];
