import { moveComment } from "../../edits/fixes/env";
import { envFilesOf } from "../../model/team/env";
import { handlersOf } from "../../model/team/handlers";
import type { Team } from "../../model/team/team";
import { OWN_ENV_KEY } from "../../platform/ravel";
import { describeMisreading } from "../../readers/env";
import type { Rule } from "../support/rule";

export const misreadEnvLine: Rule = {
  code: "misread-env-line",
  severity: "warning",
  needsCode: true,
  summary: "A `.env` line has a comment after its value, or a value that goes on over several lines.",
  explanation:
    "Ravel does not read `.env` as dotenv or a shell does. All that follows the `=` is the value, a `# comment` included, and the value ends with its line. A server then refuses a token that looks right. This is `info` for a key that nothing in the team is seen to use.",
  example: {
    bad: { "tools.json": '{ "env": ["CRM_KEY"] }\n', ".env": "CRM_KEY=… # staging\n" },
    good: { ".env": "# staging\nCRM_KEY=…\n" },
  },
  *team(team) {
    for (const entry of envFilesOf(team).flatMap(({ entries }) => [...entries.values()])) {
      const message = describeMisreading(entry);
      if (message === undefined) continue;
      yield {
        at: entry.at,
        severity: isUsed(team, entry.key) ? "warning" : "info",
        message,
        fixes: () => moveComment(team.project.sources, entry),
      };
    }
  },
};

function isUsed({ agents, plugins }: Team, key: string): boolean {
  const isKey = (use: { readonly key: string }): boolean => use.key === key;
  return (
    OWN_ENV_KEY.test(key) ||
    agents.some(({ config }) => config?.envUses.some(isKey)) ||
    plugins.some(
      (plugin) =>
        plugin.facts.env.items.some(({ value }) => value === key) ||
        handlersOf(plugin).some(({ envReads }) => envReads.some(isKey)),
    )
  );
}
