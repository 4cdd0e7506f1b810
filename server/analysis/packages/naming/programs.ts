/** What is known of common command-line programs. */

export const list = (text: string): string[] => text.split(/\s+/);

export const READING_PROGRAMS =
  list(`ls cat grep egrep rg ag fd find head tail wc ps pgrep df du which where whereis stat file uname whoami
  hostname pwd echo printf jq cut tr sort uniq diff cmp tree uptime free id printenv date lsof netstat ss nslookup dig host ping
  whois ffprobe pdfinfo mdfind mdls sw_vers pbpaste sha256sum md5sum shasum basename dirname realpath test true cd
  sed base64 yq column getprop dumpsys lsblk lscpu lsusb lspci vm_stat system_profiler tasklist systeminfo dir type findstr curl`);

export const WRITING_PROGRAMS = list(
  "rm rmdir mv cp ln mkdir touch tee dd chmod chown kill pkill killall rsync scp shred truncate del taskkill reboot shutdown",
);

/** For each program, the subcommands that only read. `*` stands for any one word, and `-*` for any ending. */
export const READING_SUBCOMMANDS: Readonly<Record<string, readonly string[]>> = {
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
    ...list("container image network volume context service node stack").flatMap((kind) => [
      `${kind} ls`,
      `${kind} inspect`,
    ]),
    "compose ps",
    "compose logs",
  ],
  helm: list("list ls status get history show search template version"),
  gh: ["* list", "* view", "* status", "* diff", "* checks", "search"],
  npm: list("view info show ls list outdated search explain root"),
  aws: ["* describe-*", "* list-*", "* get-*", "s3 ls"],
  gcloud: ["* list", "* describe", "* * list", "* * describe"],
  az: ["* list", "* show", "* * list", "* * show"],
  adb: list("devices get-* logcat version"),
  tmux: list("ls list-* show-* capture-pane has-session"),
  terraform: list("show output validate version"),
  systemctl: list("status is-* list-* show cat"),
};

/** With nothing but flags these list what there is. */
export const LISTS_WHEN_BARE = ["git branch", "git tag", "git remote", "git reflog"];

/** Flags that make a reading command write. */
export const WRITING_FLAGS =
  /^(?:-delete|-exec\w*|-ok\w*|-fprint\w*|--exec\S*|--delete|--unset\S*|--set\S*|--output=\S*[/.].*|--pre(?:=.*)?|--open-files-in-pager.*)$/;
/** The same, for programs that otherwise only print. */
export const OUTPUT_FLAGS: Readonly<Record<string, RegExp>> = {
  sed: /^-\w*i|^--in-place/,
  yq: /^-\w*i|^--inplace/,
  sort: /^-[a-z]*o|^--output/,
  base64: /^-o/,
  tree: /^-o/,
  curl: /^-[a-zA-Z]*[XdFToOKcD]|^--(?:cookie-jar|dump-header|trace|request|data|json|form|upload|output|remote-name|config)|X-HTTP-Method/,
  gh: /^api$/,
  aws: /^get-object$/,
  gcloud: /^(?:set|create|delete)$/,
  // An operand such as 01021200 sets the clock too.
  date: /^-s|^--set|^\d{8,12}(?:\.\d\d)?$/,
  fd: /^-[xX]$/,
  git: /^--output(?:=|$)/,
};
/** The programs, and git's subcommands, that read unless they get such a flag. */
export const HAS_WRITING_FLAGS = [
  ...list("find rg fd yq sort base64 tree curl date helm"),
  ...list(
    "log show diff grep blame shortlog rev-list stash reflog branch tag remote config diff-tree diff-index diff-files",
  ).map((name) => `git:${name}`),
];
/** Whatever follows one of these is its value, in each of those programs that has it. */
export const TAKES_ANY_VALUE = list(
  "-C -e -H -name -iname -path -type -maxdepth --glob --type --regexp --header --url --grep --author --since --until --max-count --namespace",
);
/** With one more operand these write: to a file of that name, or the machine's name or clock. */
export const MOST_READING_OPERANDS: ReadonlyMap<string, number> = new Map([
  ["uniq", 1],
  ["hostname", 0],
]);
export const FLAGS_WITH_VALUES = list(
  "-C -c -n -s --namespace --context --kubeconfig --profile --region -R --repo --git-dir --work-tree",
);

/** The programs that run the text after a flag. */
export const INTERPRETERS = [
  { programs: /^(?:ba|z|da)?sh$/, flag: /^-\w*c$/, language: "shell" },
  { programs: /^python[\d.]*$/, flag: /^-c$/, language: "code" },
  { programs: /^(?:node|osascript|ruby|perl)$/, flag: /^(?:-e|--eval)$/, language: "code" },
] as const;

/** A command that runs another. */
export interface Launcher {
  /** Those of its flags that take a value. */
  readonly flags?: string;
  /** How many words of its own follow its name, such as a host. */
  readonly operands?: number;
  /** It hands the rest to a shell. */
  readonly takesLine?: boolean;
}

const CONTAINER: Launcher = { flags: "-e -u -w -c -n --env --user --workdir --container --namespace", operands: 1 };

export const LAUNCHERS: ReadonlyMap<string, Launcher> = new Map([
  ...list("env nohup time xcrun npx").map((name) => [name, {}] as const),
  ...list("cmd powershell pwsh").map((name) => [name, { flags: "-ExecutionPolicy", takesLine: true }] as const),
  ["sudo", { flags: "-u -g" }],
  ["nice", { flags: "-n" }],
  ["timeout", { flags: "-s -k", operands: 1 }],
  ["wsl", { flags: "-d -u --distribution --user --cd" }],
  ["ssh", { flags: "-i -p -o -l -F -J", operands: 1, takesLine: true }],
  ["adb shell", { takesLine: true }],
  ["docker exec", CONTAINER],
  ["kubectl exec", CONTAINER],
]);
