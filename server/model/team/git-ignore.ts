import ignore from "ignore";
import { child, isWithin, parentOf, relative, upward } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { Sources } from "./sources";

/** The root of the git repository that a folder lies in. */
export function repositoryOf(sources: Sources, folder: string): string | undefined {
  return upward(folder).find((each) => {
    const { folders, files } = sources.list(each);
    return folders.includes(".git") || files.includes(".git");
  });
}

/**
 * Whether the repository's own rules keep a file out of git. A user's global rules do not count, since a colleague
 * lacks them. Outside a repository, `root` stands for its top.
 */
export function isGitIgnored(sources: Sources, root: string, path: string): boolean {
  const top = repositoryOf(sources, parentOf(path)) ?? root;
  const chain = upward(path).filter((each) => isWithin(top, each));
  const ruleFiles = [
    ...chain.slice(1).map((folder) => ({ folder, file: child(folder, FILES.gitignore) })),
    { folder: top, file: child(top, ".git/info/exclude") },
  ];
  // The nearest rule decides, and nothing brings back a file whose folder is ignored.
  return chain.slice(0, -1).some((entry) => {
    const verdicts = ruleFiles
      .filter(({ folder }) => folder !== entry && isWithin(folder, entry))
      .map(({ folder, file }) =>
        ignore({ ignorecase: false })
          .add(sources.text(file)?.text ?? "")
          .test(relative(folder, entry) + (entry === path ? "" : "/")),
      );
    return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored === true;
  });
}
