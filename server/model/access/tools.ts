/** The shapes in which the model tells which tools an agent has, and under which policy. */
import type { ToolContract } from "../../../schemas/lock";
import type { Policy } from "../../../schemas/tools-json";
import type { RuntimeTool } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import type { ToolFacts } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";
import type { Grant, ServerConfig } from "../../readers/tools-json";
import type { Agent } from "../team/team";
import type { Server } from "./servers";

export type Family = RuntimeTool["family"] | "plugin" | "mcp";

/** A tool, apart from who may call it. */
export interface Tool {
  readonly name: string;
  /** The name under which a call reaches the policy. */
  readonly call: string;
  readonly family: Family;
  readonly description: string | undefined;
  readonly safety?: Safety;
  readonly runtime?: RuntimeTool;
  readonly facts?: ToolFacts;
  readonly server?: Server;
  readonly contract?: ToolContract;
}

export interface Ruling {
  /** Undefined when the file's policy cannot be read. */
  readonly policy: Policy | undefined;
  /** The grant that sets the policy. Without one a default applies. */
  readonly grant: Grant | undefined;
  /**
   * `runtime-default` is Ravel's own, for a file with no `defaultPolicy`. With `builtin-name`, Ravel takes another tool
   * for a default built-in of the same name. Ravel's client does not see an `invisible` tool.
   */
  readonly reason: "grant" | "default-policy" | "runtime-default" | "default-builtin" | "builtin-name" | "invisible";
  /** What sets the policy: the grant's name, or the `defaultPolicy`. */
  readonly decidedBy: DataNode | undefined;
}

/** One tool as one agent has it. A tool that is not offered has the policy `deny`. */
export interface ToolAccess extends Tool, Ruling {
  readonly agent: Agent;
  readonly isOffered: boolean;
}

/** What an agent may call. */
export interface AvailableTools {
  /** The tools that the agent is offered, and those that a grant names only to deny. */
  readonly tools: readonly ToolAccess[];
  readonly servers: readonly Server[];
  /** Servers whose name Ravel takes for one of its own. */
  readonly replacedServers: readonly ServerConfig[];
  /** The policy of any call, even to a tool that is not known yet. */
  rulingFor(call: string): Ruling;
  /** For a call that no grant matches. */
  readonly defaultRuling: Ruling;
}
