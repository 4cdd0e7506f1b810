import type { Location as LspLocation } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { withPlaces } from "../../schemas/access-table";
import {
  ACCESS_CHANGES,
  ACCESS_CHANGES_MARKDOWN,
  BASE_SCHEME,
  BASE_TEXT,
  BRANCHES,
} from "../../schemas/protocol/access";
import { canonical } from "../engine";
import { accessView } from "../engine/access";
import {
  accessChanges,
  type Base,
  branchesOf,
  type CausePlace,
  changesMarkdown,
  openBase,
} from "../engine/access-changes";
import { refusal } from "./refusal";
import type { Service } from "./session";

/** Show Access Changes. */
export const serveAccessChanges: Service = (session) => {
  const { engine } = session;
  const shown = (path: string): string => session.shown(path);
  let lastBase: Base | undefined;

  /** Git obeys the settings in `.git`, which come with a folder that someone else packed. */
  function requireTrust(): void {
    if (!session.options.isTrusted)
      throw refusal("This workspace is not trusted, so Plugwright does not run git in it.");
  }

  async function baseAt(ref: string): Promise<Base> {
    requireTrust();
    return (lastBase = await openBase(engine, ref));
  }

  function locationIn(base: Base, { at, isInBase }: CausePlace): LspLocation {
    if (!isInBase) return session.locationOf(at);
    const uri = URI.file(at.path).with({ scheme: BASE_SCHEME, query: base.commits.join() });
    return { uri: uri.toString(), range: base.engine.rangeOf(at) };
  }

  session.answer(ACCESS_CHANGES, async ({ base: ref, filter }) => {
    const base = await baseAt(ref);
    const { tables, summary } = accessChanges(engine, base, shown);
    return withPlaces({ ...accessView(tables, filter), summary }, (place) => locationIn(base, place));
  });
  session.answer(ACCESS_CHANGES_MARKDOWN, async ({ base }) => {
    const { tables, summary } = accessChanges(engine, await baseAt(base), shown);
    return changesMarkdown(tables, summary);
  });
  session.answer(BRANCHES, () => {
    requireTrust();
    return branchesOf(engine);
  });
  session.answer(BASE_TEXT, async ({ uri }) => {
    const { query, fsPath } = URI.parse(uri);
    // After a reload, the editor asks for a restored tab before any comparison.
    const base = lastBase?.commits.join() === query ? lastBase : await baseAt(query);
    return base.engine.files.read(canonical(fsPath))?.text ?? "";
  });
  return {};
};
