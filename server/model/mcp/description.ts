/** How to reach an MCP server, in terms that belong to neither platform. It holds no value from `.env` or a vault. */
import type { DataDocument } from "../../readers/document";
import type { Agent } from "../team/team";

export interface ServerDescription {
  readonly endpoint: CommandEndpoint | UrlEndpoint;
  /** The file that describes the server. Either platform refuses the whole file over one error. */
  readonly document: DataDocument | undefined;
  /** The team or project in which the server's working directory is made. */
  readonly folder: string;
  /**
   * The agent whose `.env` files supply variables. With one, a `${name}` that is left in any text is then expanded
   * from the process environment. Without one, all text is literal.
   */
  readonly agent?: Agent;
  /** How long the platform waits for a connection, where the file sets that. */
  readonly connectTimeoutMs?: number;
}

export interface CommandEndpoint {
  readonly transport: "stdio";
  readonly command: string;
  readonly args: readonly string[];
  /** The names of the agent's variables that the command is given. */
  readonly envKeys: readonly string[];
}

export interface UrlEndpoint {
  readonly transport: "http" | "sse";
  readonly url: string;
  /** Of two headers with one name, the later wins. */
  readonly headers: readonly HeaderDescription[];
  /** The setting that chooses the other HTTP transport, as the file would spell it. */
  readonly otherTransport: string;
}

export interface HeaderDescription {
  readonly name: string;
  /** Joined, they are the header's value. */
  readonly parts: readonly HeaderPart[];
}

export type HeaderPart =
  | { readonly kind: "text"; readonly text: string }
  /** From the agent's `.env` files, else from the process environment. */
  | { readonly kind: "variable"; readonly key: string }
  | StoredSecret;

/** A secret in the platform's own store. */
export interface StoredSecret {
  readonly kind: "secret";
  /** The Secret's id or the vault entry's name. Absent when the file fails to name one. */
  readonly binding: string | undefined;
  /** A `password` is sent as base64 of `username:password`. */
  readonly role: "token" | "password" | "header";
  readonly username?: string;
}
