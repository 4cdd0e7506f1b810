import { LIMITS } from "../../base/limits";
import { startOf } from "../../base/location";
import { problemsOf } from "../support/problems";
import type { Rule } from "../support/rule";

export const unreadableFile: Rule = {
  code: "unreadable-file",
  severity: "warning",
  summary: "A file or folder could not be checked.",
  explanation:
    "It cannot be read, or it is past a limit on size or nesting. Nothing is assumed about what it holds, and the other files are still checked.",
  example: {
    bad: { "tools.json": `${"[".repeat(LIMITS.nesting + 1)}\n` },
    good: { "tools.json": "{}\n" },
  },
  document: (document) => problemsOf(document, "unreadable-file"),
  project: ({ layout }) =>
    layout.unreadableFolders.map(({ path, reason }) => ({
      at: startOf(path),
      message: `This folder was not checked, because it cannot be read (${reason}). Make it readable, or list it under "ignore" in plugwright.json.`,
    })),
};
