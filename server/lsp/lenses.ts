import { type CodeLens, CodeLensRefreshRequest } from "vscode-languageserver/node";
import * as z from "zod";
import { type Lens, lensesIn } from "../engine/editing";
import type { Service } from "./session";

const REFRESH_DELAY_MS = 300;

const lensDataSchema = z.object({ uri: z.string(), index: z.number() });

/** A lens that lists places gets its command when it comes into view. */
export const serveLenses: Service = (session) => {
  const { connection, engine } = session;

  function lensesOf(uri: string): Lens[] {
    const path = session.pathOf(uri);
    const place = path === undefined ? undefined : engine.placeOf(path);
    const file = path !== undefined && place ? engine.files.read(path) : undefined;
    const lenses = place && file ? lensesIn({ ...place, file }) : [];
    // An editor without our commands keeps what a lens says, and gets no button that would do nothing.
    return session.options.hasCommands
      ? lenses
      : lenses.filter(({ isButton }) => !isButton).map(({ at, title }) => ({ at, title }));
  }

  connection.onCodeLens(
    session.quietly(({ textDocument: { uri } }) =>
      lensesOf(uri).map((lens, index): CodeLens => {
        const range = engine.rangeOf(lens.at);
        if (lens.places) return { range, data: { uri, index } };
        const { title, command } = lens;
        if (!command) return { range, command: { title, command: "" } };
        return {
          range,
          command: { title, command: `plugwright.${command.name}`, arguments: [{ ...command.target, uri }] },
        };
      }),
    ),
  );
  connection.onCodeLensResolve((lens) => {
    const { uri, index } = lensDataSchema.parse(lens.data);
    const { title = "", places } = lensesOf(uri)[index] ?? {};
    const locations = places?.().map((at) => session.locationOf(at)) ?? [];
    return {
      ...lens,
      command: { title, command: "plugwright.showReferences", arguments: [uri, lens.range.start, locations] },
    };
  });

  // A lens also shows what other files say, and the editor asks again only when its own file changes.
  if (session.params.capabilities.workspace?.codeLens?.refreshSupport) {
    let timer: NodeJS.Timeout | undefined;
    const refresh = (): void => void connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
    session.onDidChange(() => {
      clearTimeout(timer);
      timer = setTimeout(refresh, REFRESH_DELAY_MS);
    });
  }
  return { codeLensProvider: { resolveProvider: true } };
};
