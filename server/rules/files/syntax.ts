import { correctSyntax } from "../../edits/fixes/problems";
import { nearestPackage } from "../../model/team/runtime";
import type { Sources } from "../../model/team/sources";
import type { Document } from "../../readers/document";
import { grantsFile } from "../support/examples";
import { problemsOf } from "../support/problems";
import type { Report, Rule } from "../support/rule";

export const syntax: Rule = {
  code: "syntax",
  severity: "error",
  summary: "JSON, YAML or TypeScript that the platform cannot parse.",
  explanation:
    "One such file stops a whole Ravel team from starting, and a plugin that does not parse is skipped. Ravel's JSON is strict: comments, trailing commas, an empty file and a byte order mark all fail. Frontmatter must start at the first byte with exactly `---`.",
  example: {
    bad: { "tools.json": '{ "tools": [{ "name": "Write", "policy": "auto" },] }\n' },
    good: { "tools.json": grantsFile(["Write", "auto"]) },
  },
  document: (document, { sources }) => withFixes(sources, document),
  // Node reads this file to load the plugin.
  plugin: ({ team, owner }) => withFixes(team.project.sources, nearestPackage(team.project.sources, owner.folder)),
};

function withFixes(sources: Sources, document: Document | undefined): Report[] {
  return problemsOf(document, "syntax").map((problem) => ({
    ...problem,
    fixes: () => correctSyntax(sources, problem),
  }));
}
