/** The fixes by which an author says what a call does. Only the author knows that, so none of them is safe. */
import { CALL_EFFECTS } from "../../../schemas/settings";
import { groupBy, uniqueBy } from "../../base/collections";
import { covers, type Location, locationKey } from "../../base/location";
import { child } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { verdictsOf } from "../../model/access/verdicts";
import { serverVerdictsOf } from "../../model/servers/server-verdicts";
import { SourceServer } from "../../model/servers/source-servers";
import { type OpenCall, openCallsIn, wayToSettle } from "../../model/team/open-calls";
import type { Project } from "../../model/team/project";
import type { Plugin } from "../../model/team/team";
import { FILES } from "../../platform/files";
import type { Effect, PackageCall, UnreadCode } from "../../readers/facts/code";
import { type Fix, fix, type Step } from "../change";
import { commentAbove } from "../text/code";
import { mergeJsonFile } from "../text/data";
import { codeAt, textOf } from "../text/editable";

/** The tool that a fix is asked for. A component's has no plugin or server, and its code is not edited. */
export interface VouchedTool {
  readonly project: Project;
  readonly plugin?: Plugin;
  readonly server?: SourceServer;
  readonly name: string;
}

type UnsettledCall = UnreadCode | Effect;

/** The next calls get their fixes once these are settled. */
const MOST_CALLS = 8;

/** For each call, the narrowest entry or comment that settles it. */
export function vouchFor(tool: VouchedTool, calls: readonly UnsettledCall[]): Fix[] {
  const fixes = [...groupBy(calls, ({ at }) => locationKey(at)).values()].slice(0, MOST_CALLS).flatMap((atOneCall) => {
    const [{ packageCall, markAt }] = atOneCall;
    const ways = new Set(atOneCall.map(wayToSettle));
    if (ways.has(undefined)) return [];
    if (ways.has("comment")) return markReadOnly(tool, markAt);
    return packageCall
      ? recordEffect(tool, packageCall)
      : recordRoutes(
          tool,
          atOneCall.flatMap(({ routes = [] }) => routes),
        );
  });
  return uniqueBy(fixes, ({ title }) => title);
}

/** For a cursor on the name of an unverified tool, or on a call that leaves one so, whatever its grants. */
export function vouchingActionsAt(owner: Plugin | SourceServer, { path, start }: Location): Fix[] {
  const isAtCursor = (at: Location | undefined): boolean => at !== undefined && covers(at, path, start);
  const isServer = owner instanceof SourceServer;
  const tool = isServer ? { project: owner.project, server: owner } : { project: owner.team.project, plugin: owner };
  const fixes = [...(isServer ? serverVerdictsOf(owner) : verdictsOf(owner)).values()].flatMap(
    ({ name, facts, verdict, unread }) => {
      const calls = isAtCursor(facts?.name.at)
        ? unread
        : unread.filter(({ at, markAt }) => isAtCursor(at) || isAtCursor(markAt));
      return verdict === "verified" ? [] : vouchFor({ ...tool, name }, calls);
    },
  );
  return uniqueBy(fixes, ({ edits, creates }) => JSON.stringify([edits, creates]));
}

export function markReadOnly(tool: VouchedTool, call: Location | undefined): Fix[] {
  const owner = tool.plugin ?? tool.server;
  const code = owner && codeAt(owner, call);
  if (!code || !call) return [];
  const passesIt = ({ places }: OpenCall): boolean => places.some((at) => locationKey(at) === locationKey(call));
  const name = /[\w$][\w$#.]*$/.exec(textOf(code, call))?.[0] ?? "";
  return fix(
    `Mark the call ${name && `to ${quote(name)} `}as read-only with a comment${others(tool, passesIt)}`,
    commentAbove(code, call, "plugwright-read-only"),
  );
}

function recordEffect(tool: VouchedTool, { package: name, pattern }: PackageCall): Fix[] {
  const also = others(
    tool,
    ({ packageCall }) => packageCall?.package === name && `.${packageCall.pattern}`.endsWith(`.${pattern}`),
  );
  return CALL_EFFECTS.flatMap((effect) =>
    fix(
      `Record ${quote(pattern)} of ${quote(name)} as "${effect}" in ${FILES.settings}${also}`,
      inSettings(tool, { effects: { [name]: { [pattern]: effect } } }),
    ),
  );
}

function recordRoutes(tool: VouchedTool, all: readonly string[]): Fix[] {
  const routes = [...new Set(all)];
  const shapes = routes.map((route) => route.split("/"));
  const fitsOne = (route: string): boolean => {
    const parts = route.split("/");
    return shapes.some(
      (shape) =>
        shape.length === parts.length && shape.every((part, index) => part.includes("*") || part === parts[index]),
    );
  };
  return fix(
    `Record ${list(routes.map((route) => quote(route)))} as "read" in ${FILES.settings}${others(tool, (call) => call.routes?.some(fitsOne) ?? false)}`,
    inSettings(tool, { routes: Object.fromEntries(routes.map((route) => [route, "read"])) }),
  );
}

function inSettings({ project: { root, sources } }: VouchedTool, fields: Parameters<typeof mergeJsonFile>[2]): Step {
  return mergeJsonFile(sources, child(root, FILES.settings), fields);
}

/** The end of a title, which names the other tools that the fix would change. */
function others({ project, name }: VouchedTool, isChanged: (call: OpenCall) => boolean): string {
  const tools = new Set(
    openCallsIn(project).flatMap((call) => (call.tool !== name && isChanged(call) ? call.tool : [])),
  );
  return tools.size > 0
    ? `, which also changes ${list(
        [...tools].map((tool) => quote(tool)),
        "and",
        5,
      )}`
    : "";
}
