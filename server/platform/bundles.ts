/** The specifier for a file that a bundler names in a comment. Undefined for a file of the project itself. */
export function bundledFileOf(path: string): string | undefined {
  const start = path.lastIndexOf("node_modules/");
  return start < 0 ? undefined : path.slice(start + "node_modules/".length).replace(/\/dist\/(?:esm|cjs)\//, "/");
}
