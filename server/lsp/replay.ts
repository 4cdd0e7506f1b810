import { type CallsListing, REPLAY, SAVED_CALLS, STEP_REPLAYED } from "../../schemas/protocol/replay";
import type { StepReplay } from "../../schemas/replay";
import { maskSecrets, printable } from "../engine";
import { replayCalls, titleOf } from "../engine/replay";
import { withDebugger } from "./debugging";
import { refusal } from "./refusal";
import type { Service } from "./session";

/** The Testing view. */
export const serveReplay: Service = (session) => {
  const { connection, engine, runner } = session;

  connection.onRequest(SAVED_CALLS, () =>
    engine
      .projects()
      .flatMap((project) => project.savedCalls())
      .filter(({ path }) => engine.isAskedAbout(path))
      .map(({ path, calls, root, problems: [problem] }): CallsListing => ({
        uri: session.uriOf(path),
        label: session.shown(path),
        error: problem && `Line ${engine.rangeOf(problem.at).start.line + 1}: ${problem.message}`,
        steps: (calls?.steps ?? []).map((step, index) => ({
          title: printable(maskSecrets(titleOf(step))),
          range: engine.rangeOf(root.get("steps").get(index).at),
        })),
      })),
  );

  session.answer(REPLAY, ({ files, update, allowWrites, debug, stepToken, ...params }, token) =>
    runner.run(token, params, async (options) => {
      const uris = new Map<string, string>();
      const targets = files.map(({ uri, steps }) => {
        const path = session.pathOf(uri);
        const place = path === undefined ? undefined : engine.placeOf(path);
        if (path === undefined || place?.role.kind !== "calls")
          throw refusal(`${uri} is no longer a file of saved calls.`);
        uris.set(path, uri);
        return { project: place.project, path, steps };
      });
      const onStep = (path: string, step: StepReplay): void => {
        if (stepToken !== undefined)
          void connection.sendProgress(STEP_REPLAYED, stepToken, { uri: uris.get(path) ?? "", step });
      };
      const replays = await replayCalls(targets, {
        ...withDebugger(session, options, debug),
        update,
        allowWrites,
        onStep,
      });
      if (update) session.refresh([...uris.keys()]);
      return replays.map((replay) => ({ ...replay, file: uris.get(replay.file) ?? "" }));
    }),
  );
  return {};
};
