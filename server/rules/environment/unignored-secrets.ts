import { startOf } from "../../base/location";
import { child, isWithin, parentOf, upward } from "../../base/paths";
import { quote } from "../../base/wording";
import { fix, preferred } from "../../edits/change";
import { appendLines } from "../../edits/text/data";
import { envFilesOf } from "../../model/team/env";
import { isSecret } from "../../model/team/env-secrets";
import { isGitIgnored, repositoryOf } from "../../model/team/git-ignore";
import type { Project } from "../../model/team/project";
import { FILES } from "../../platform/files";
import type { Report, Rule } from "../support/rule";

export const unignoredSecrets: Rule = {
  code: "unignored-secrets",
  severity: "warning",
  summary: "No `.gitignore` covers a `.env` that holds a secret, or `.ravel/`.",
  explanation:
    "Ravel keeps every call's input and output in `.ravel/`, in clear, and ignores neither that folder nor `.env`. It is reported in a git repository, and in a project that has a `.gitignore`. A global ignore file does not count, since a colleague lacks it. Plugwright reads only the ignore rules, which do not apply to a file that git already tracks: `git ls-files -ci --exclude-standard` lists those.",
  example: {
    bad: { ".env": "CRM_TOKEN=4f9c2b7e1a\n", ".gitignore": "node_modules/\n" },
    good: { ".gitignore": "node_modules/\n.env\n.ravel/\n" },
  },
  *team(team) {
    const { project, folder, root } = team;
    for (const { path, entries } of envFilesOf(team)) {
      const secret = [...entries.values()].find((entry) => isSecret(project, entry));
      if (secret && wouldBeCommitted(project, path))
        yield {
          at: secret.at,
          ...advice(project, path, FILES.env, `this file, with the value of ${quote(secret.key)}`),
        };
    }
    const log = child(child(folder, FILES.ravelState), FILES.auditLog);
    if (project.sources.list(folder).folders.includes(FILES.ravelState) && wouldBeCommitted(project, log))
      yield {
        at: root.document?.root.get("name").at ?? startOf(child(folder, FILES.agent)),
        ...advice(
          project,
          parentOf(log),
          `${FILES.ravelState}/`,
          "this team's .ravel/, where Ravel keeps every call's input and output",
        ),
      };
  },
};

function wouldBeCommitted({ sources, root }: Project, path: string): boolean {
  const hasRules = (folder: string): boolean =>
    isWithin(root, folder) && sources.text(child(folder, FILES.gitignore)) !== undefined;
  const usesGit = repositoryOf(sources, parentOf(path)) !== undefined || upward(parentOf(path)).some(hasRules);
  return usesGit && !isGitIgnored(sources, root, path);
}

/** The line goes beside the file, where no other rule can undo it. */
function advice({ sources }: Project, path: string, line: string, what: string): Omit<Report, "at"> {
  return {
    message: `Git would commit ${what}. Add "${line}" to .gitignore. If it is committed already, also take it out with \`git rm -r --cached\`.`,
    fixes: () =>
      preferred(
        fix(`Add "${line}" to .gitignore`, appendLines(sources, child(parentOf(path), FILES.gitignore), [line])),
      ),
  };
}
