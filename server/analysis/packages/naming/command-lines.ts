/** What a subprocess does, as far as its command line says. */
import { HOLE } from "../../evaluator/values";
import { verbOf } from "./verbs";

/** `unclear` reads by the name of its subcommand alone. */
export type CommandPurpose = "reads" | "unclear" | "may-write";

const list = (text: string): string[] => text.split(/\s+/);

const READING_PROGRAMS =
  list(`ls cat grep egrep rg ag fd find head tail wc ps pgrep df du which where whereis stat file uname whoami
  hostname pwd echo printf jq cut tr sort uniq diff cmp tree uptime free id printenv date lsof netstat ss nslookup dig host ping
  whois ffprobe pdfinfo mdfind mdls sw_vers pbpaste sha256sum md5sum shasum basename dirname realpath test true cd
  sed base64 yq column`);

/** For each program, the subcommands that only read. `*` stands for any one word, and `-*` for any ending. */
const READING_SUBCOMMANDS: Readonly<Record<string, readonly string[]>> = {
  git: [
    ...list("log show diff status blame grep rev-parse rev-list ls-* cat-file describe shortlog merge-base name-rev"),
    ...list("for-each-ref show-ref diff-* check-* count-objects"),
    ...["stash list", "stash show", "worktree list", "remote get-url", "remote show", "reflog show", "config get"],
  ],
  kubectl: [
    ...list("get describe logs top explain api-* cluster-info version diff events"),
    "auth can-i",
    "config view",
    "config get-*",
    "config current-context",
    "rollout status",
    "rollout history",
  ],
  docker: [
    ...list("ps images logs inspect info version stats top history search port"),
    "* ls",
    "* inspect",
    "compose ps",
    "compose logs",
  ],
  helm: list("list ls status get history show search template version"),
  gh: ["* list", "* view", "* status", "* diff", "* checks", "search"],
  npm: list("view info show ls list outdated search explain root"),
  aws: ["* describe-*", "* list-*", "* get-*", "s3 ls"],
  gcloud: ["* list", "* describe", "* * list", "* * describe"],
  az: ["* list", "* show", "* * list", "* * show"],
  terraform: list("show output validate version"),
  systemctl: list("status is-* list-* show cat"),
};

/** With nothing but flags these list what there is. */
const LISTS_WHEN_BARE = ["git branch", "git tag", "git remote", "git reflog"];

/** Flags that make a reading command write. */
const WRITING_FLAGS =
  /^(?:-delete|-exec\w*|-ok\w*|-fprint\w*|--exec\S*|--delete|--unset\S*|--set\S*|--output=\S*\/.*)$/;
/** The same, for programs that otherwise only print. */
const OUTPUT_FLAGS: Readonly<Record<string, RegExp>> = {
  sed: /^-\w*i|^--in-place/,
  yq: /^-\w*i|^--inplace/,
  sort: /^-o|^--output/,
  base64: /^-o/,
  tree: /^-o/,
  date: /^-s|^--set/,
};
const FLAGS_WITH_VALUES = list(
  "-C -c -n --namespace --context --kubeconfig --profile --region -R --repo --git-dir --work-tree",
);

/** For text that a shell runs. */
export function purposeOfShellLine(line: string): CommandPurpose {
  const unquoted = line.replace(/'[^']*'|"[^"`$]*"/g, (text) => text.slice(1, -1).replace(/[\s|&;<>]/g, "_") || "_");
  const plain = unquoted.replace(/\d?>\s*(?:\/dev\/null|&\d)/g, "");
  if (/[>`]|\$\(/.test(plain)) return "may-write";
  const purposes = plain
    .split(/[|&;\n]+/)
    .filter((part) => part.trim())
    .map((part) => purposeOfCommand(list(part.trim())));
  return (
    purposes.find((purpose) => purpose === "may-write") ??
    purposes.find((purpose) => purpose === "unclear") ??
    purposes[0] ??
    "may-write"
  );
}

/** For a program and its arguments. */
export function purposeOfCommand([path = HOLE, ...args]: readonly string[]): CommandPurpose {
  const program = path.replace(/^.*[\\/]|\.exe$/g, "");
  if (["sh", "bash", "zsh"].includes(program) && /^-\w*c$/.test(args[0] ?? ""))
    return purposeOfShellLine(args[1] ?? HOLE);
  if (
    args.some(
      (arg) => WRITING_FLAGS.test(arg) || (Object.hasOwn(OUTPUT_FLAGS, program) && OUTPUT_FLAGS[program]?.test(arg)),
    )
  )
    return "may-write";
  if (READING_PROGRAMS.includes(program) || (args.length === 1 && /^--(?:version|help)$/.test(args[0] ?? "")))
    return "reads";
  const words = args.filter((arg, index) => !arg.startsWith("-") && !FLAGS_WITH_VALUES.includes(args[index - 1] ?? ""));
  const fits = (subcommand: string): boolean =>
    list(subcommand).every((part, index) =>
      part.endsWith("*") ? words[index]?.startsWith(part.slice(0, -1)) : words[index] === part,
    );
  if (Object.hasOwn(READING_SUBCOMMANDS, program)) {
    const isListing =
      LISTS_WHEN_BARE.includes([program, ...words].join(" ")) ||
      (program === "git" && args.some((arg) => /^--(?:list|get\S*)$/.test(arg)));
    return isListing || READING_SUBCOMMANDS[program]?.some(fits) ? "reads" : "may-write";
  }
  const verbs = words
    .slice(0, 3)
    .filter((word) => /^[a-z][\w-]*$/.test(word))
    .map((word) => (/^(?:status|ls|info|logs|(?:list|describe|show)[a-z]+s)$/.test(word) ? "read" : verbOf(word).kind));
  return verbs.find((kind) => kind !== "none") === "read" ? "unclear" : "may-write";
}
