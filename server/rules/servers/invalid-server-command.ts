import { flatMap } from "../../base/collections";
import { correctServerSetting } from "../../edits/fixes/servers";
import { commandMistakes } from "../../model/team/server-mistakes";
import { serverFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const invalidServerCommand: Rule = {
  code: "invalid-server-command",
  severity: "warning",
  summary: "A stdio server's `command` is written for a shell: it is a whole command line, or a path with `~`.",
  explanation:
    "Ravel starts the program directly, so nothing splits the command at its spaces or expands `~`. The server does not start, and the agent goes without its tools. Give the program in `command` and the rest in `args`, and write `${HOME}` for `~`.",
  example: {
    bad: { "tools.json": serverFile({ type: "stdio", command: "npx -y crm-server" }) },
    good: { "tools.json": serverFile({ type: "stdio", command: "npx", args: ["-y", "crm-server"] }) },
  },
  agent: ({ config, team }) =>
    flatMap(config?.isBroken === false ? config.servers : [], commandMistakes).map((mistake) => ({
      at: mistake.node.at,
      message: mistake.message,
      fixes: () => correctServerSetting(team.project.sources, mistake),
    })),
};
