import { child, parentOf, relative } from "../../base/paths";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { correctConfig } from "../../edits/fixes/problems";
import { changeKey } from "../../edits/fixes/values";
import { contentProblems } from "../../model/definitions/content";
import { configuredEntry } from "../../model/servers/source-servers";
import { FILES } from "../../platform/files";
import { grantsFile } from "../support/examples";
import { problemsOf } from "../support/problems";
import type { Rule } from "../support/rule";

/** `knownCodes` are the rule codes that `plugwright.json` may name. */
export function invalidConfig(knownCodes: () => readonly string[]): Rule {
  return {
    code: "invalid-config",
    severity: "error",
    summary: "A file or a `safety` block has an unknown key, lacks a required one, or has a wrong value.",
    explanation:
      "Ravel refuses every key that it does not know, and one invalid file stops the whole team. RevoEngine refuses a definition that does not fit its published API, and does not load a skill that is over its `maxPromptTokens`. Where that API does not say for sure, as with an unknown key, a malformed `componentDigest` or an alias that a built-in tool has, this is a warning.",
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
    *project(project) {
      const { settings, sources } = project;
      for (const { path, root } of project.innerSettings) {
        const home = relative(parentOf(path), child(project.root, FILES.settings));
        for (const [key, node] of root.entries()) {
          if (key === "guards" || key === "$schema") continue;
          const message = `${quote(key)} does nothing here, because only "guards" counts in the folder of an agent inside a team. Move it to ${home}.`;
          yield { at: node.keyAt, severity: "warning", message };
        }
      }
      for (const [id, node] of settings?.root.get("servers").entries() ?? []) {
        if (!node.text() || configuredEntry(project, id) !== undefined) continue;
        const message = `There is no such file, so the code of the server ${quote(id)} is not checked. Give its entry file, relative to this one.`;
        yield { at: node.at, message };
      }
      for (const [code, node] of settings && !settings.isBroken ? settings.ruleEntries : []) {
        if (knownCodes().includes(code)) continue;
        const meant = nearMiss(code, knownCodes());
        yield {
          at: node.keyAt,
          message: `There is no rule ${quote(code)}, so this setting does nothing.${didYouMean(meant) || " Run `plugwright explain` to list the rules."}`,
          fixes: () => changeKey(sources, node.keyAt, meant),
        };
      }
    },
  };
}
