import { didYouMean, nearMiss, quote } from "../../base/wording";
import { correctConfig } from "../../edits/fixes/problems";
import { changeKey } from "../../edits/fixes/values";
import { contentProblems } from "../../model/definitions/content";
import { grantsFile } from "../support/examples";
import { problemsOf } from "../support/problems";
import type { Rule } from "../support/rule";

/** `knownCodes` are the rule codes that `plugwright.json` may name. */
export function invalidConfig(knownCodes: () => readonly string[]): Rule {
  return {
    code: "invalid-config",
    severity: "error",
    summary: "A file or a `safety` block breaks its schema.",
    explanation:
      "Ravel refuses every key that it does not know, and one invalid file stops the whole team. RevoEngine refuses a definition that breaks its contract. What that contract only implies, such as an unknown key, is a warning.",
    example: {
      bad: { "tools.json": grantsFile(["Write", "allow"]) },
      good: { "tools.json": grantsFile(["Write", "auto"]) },
    },
    document: (document, project) =>
      problemsOf(document, "invalid-config").map((problem) => ({
        ...problem,
        fixes: () => correctConfig(project, problem),
      })),
    definition: (definition, project) => contentProblems(project, definition),
    *project({ settings, sources }) {
      for (const [code, node] of settings && !settings.isBroken ? settings.ruleEntries : []) {
        if (knownCodes().includes(code)) continue;
        const meant = nearMiss(code, knownCodes());
        yield {
          at: node.keyAt,
          message: `There is no rule ${quote(code)}.${didYouMean(meant)}`,
          fixes: () => changeKey(sources, node.keyAt, meant),
        };
      }
    },
  };
}
