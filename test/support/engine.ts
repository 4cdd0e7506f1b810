import { relative } from "../../server/base/paths";
import { Engine } from "../../server/engine";
import { readComponent, readPlugin, readServer } from "../../server/analysis";
import { maskedRavelText } from "../../server/runtime/masking/ravel-text";
import { realDisk } from "../../server/workspace/disk";
import { folderWith } from "./files";

/** An engine in this process, on an empty environment. A rule that throws fails the test. */
export function engineAt(...paths) {
  const rethrow = (_code, _subject, error) => {
    throw error;
  };
  return new Engine(paths, rethrow, {
    disk: realDisk,
    readPlugin,
    readComponent,
    readServer,
    masked: maskedRavelText,
    processEnv: new Set(),
  });
}

export function open(files) {
  const root = folderWith(files);
  return { root, engine: engineAt(root) };
}

const textAt = (engine, at) => engine.files.read(at.path)?.text.slice(at.start, at.end) ?? "";

/** Every finding, with its `file` and the `text` that it underlines. */
export function findingsIn(files) {
  const { root, engine } = open(files);
  return engine
    .findings()
    .map((finding) => ({ ...finding, file: relative(root, finding.at.path), text: textAt(engine, finding.at) }));
}

/** The errors and warnings, each as "severity code file text". Compare the whole list, so that a false alarm fails. */
export function faultsIn(files) {
  return findingsIn(files)
    .filter(({ severity }) => severity !== "info")
    .map(({ severity, code, file, text }) => `${severity} ${code} ${file} ${text}`.trim());
}
