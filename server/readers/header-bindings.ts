import type { DataNode } from "./data";

/** An item of a definition's `mcpServer.headers`. The header is the prefix, the secret or the literal, and the suffix. */
export interface HeaderBinding {
  readonly name: string;
  readonly prefix: string;
  readonly suffix: string;
  /** The id or vault name of its secret. */
  readonly secret: string | undefined;
  /** Absent when there is a secret too, so that a placeholder is never sent in its place. */
  readonly literal: string | undefined;
}

export function headerBindings(server: DataNode): HeaderBinding[] {
  return server
    .get("headers")
    .items()
    .map((binding) => {
      const text = (...path: string[]): string | undefined => binding.descend(path).text()?.value;
      const secret = text("secretId") ?? text("vault", "name");
      return {
        name: text("name") ?? "",
        prefix: (text("prefix") ?? "") + (text("vault", "prefix") ?? ""),
        suffix: text("vault", "suffix") ?? "",
        secret,
        literal: secret ? undefined : text("value"),
      };
    });
}
