import { canonical } from "../../base/paths";
import { accessOf } from "../../model/access/access";
import { SCRIPT_FILE } from "../../model/team/server-mistakes";
import type { Agent } from "../../model/team/team";
import type { DataNode } from "../../readers/data";
import type { ServerConfig } from "../../readers/tools-json";
import { serverFile } from "../support/examples";
import type { Rule } from "../support/rule";

const starting = (script: string): string => serverFile({ type: "stdio", command: "node", args: [script] });

/** These take a path that lies on another file system, or that they resolve themselves. */
const OTHER_PLACES = /(?:^|[\\/])(?:docker|podman|ssh|kubectl|wsl)(?:\.exe)?$/;
const FOLDER_FLAG = /^(?:--(?:directory|cwd|prefix|dir|project)|-C)(?:=|$)/;

export const relativeServerPath: Rule = {
  code: "relative-server-path",
  severity: "warning",
  summary: "A stdio server's command or arguments hold a relative path, which will not be found.",
  explanation:
    "Ravel starts the server in the agent's working directory under `.ravel/`, not in the team's folder, so the file is not found. Give an absolute path, or one that starts with a `${KEY}` from the root `.env`.",
  example: {
    bad: { "tools.json": starting("./servers/crm.js") },
    good: { "tools.json": starting("${TEAM_DIR}/servers/crm.js"), ".env": "TEAM_DIR=/srv/team\n" },
  },
  *agent(agent) {
    for (const { provider } of accessOf(agent).servers) {
      for (const word of pathCandidates(provider.config)) {
        if (!isRelativeTeamFile(agent, word.value.replace(/^--[\w-]+=/, ""), word.key === "command")) continue;
        yield {
          at: word.at,
          message:
            "Ravel starts this server under .ravel/, not in the team's folder, so this relative path is not found. Give an absolute path, or start it with a ${KEY} from the root .env.",
        };
      }
    }
  },
};

function pathCandidates({ node, transport }: ServerConfig): DataNode<string>[] {
  const command = node.get("command").text();
  const args = node.get("args").texts();
  if (transport !== "stdio" || !command || OTHER_PLACES.test(command.value)) return [];
  return args.some(({ value }) => FOLDER_FLAG.test(value)) ? [command] : [command, ...args];
}

function isRelativeTeamFile({ folder, team }: Agent, word: string, isCommand: boolean): boolean {
  // A command with no slash is looked up on PATH.
  if (/^(?:[/\\~$@-]|\w+:)|\s|\$\{/.test(word) || !(isCommand ? /[/\\]/ : /[./\\]/).test(word)) return false;
  if (isCommand || (/^\.\.?[/\\]/.test(word) && SCRIPT_FILE.test(word))) return true;
  return [folder, team.folder].some((base) => team.project.sources.text(canonical(base, word)));
}
