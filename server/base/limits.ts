const MEBIBYTE = 1024 * 1024;

/** Every limit on what the checker reads. `docs/settings.md` states those that a user may meet. */
export const LIMITS = {
  fileBytes: 2 * MEBIBYTE,
  /** For JavaScript, which may be a bundle of a server and its packages. */
  bundleBytes: 8 * MEBIBYTE,
  /** The lock holds the whole contract of every provider. */
  lockBytes: 64 * MEBIBYTE,
  /** The end of Ravel's audit log that is read. */
  logBytes: 16 * MEBIBYTE,
  /** Levels of JSON or YAML. */
  nesting: 100,
  /** Syntax nodes evaluated to load one module, and again to follow one handler. */
  evaluationSteps: 500_000,
  /** The same for all the handlers of one MCP server together. */
  serverSteps: 3_000_000,
  /** The longest string or array that the evaluator builds. */
  valueLength: 100_000,
  /** Those that `access` lists for one skill or package. */
  indirectDependencies: 100,
  problemsPerFile: 200,
  /** The default time for one provider in a test, sync or try. */
  runMs: 60_000,
  /** How long a call's process gets, after the call has returned, for work that was not awaited. */
  lateWorkMs: 5_000,
  toolsPerServer: 5_000,
  /** Pages of one server's tool list. */
  pages: 1_000,
  /** All that one server sends in one run, or one answer of a plugin. */
  responseBytes: 16 * MEBIBYTE,
  /** The body of one request or answer that try shows or saves. */
  bodyBytes: MEBIBYTE / 2,
  /** Levels of JSON in one tool's definition, or in a saved body. With its file's own levels it must stay within `nesting`. */
  toolNesting: 90,
  /** Steps to compare two versions of one schema. */
  schemaSteps: 200_000,
  /** The differences of each kind that are listed for one schema. */
  schemaDifferences: 50,
} as const;

export function describeBytes(bytes: number): string {
  return `${bytes / MEBIBYTE} MiB`;
}
