import type { PublishedBaseline } from "../../../schemas/published";
import type { InstancePlugin } from "../../platform/revoengine/replies";
import type { Ids } from "../definitions/body";

/** What an instance has under one definition's id. */
export interface Counterpart {
  /** The live plugin or, without one, the one that was deleted last. */
  readonly plugin?: InstancePlugin;
  readonly baseline?: PublishedBaseline;
  /** A deleted plugin has this id too, and this machine has never published the live one. */
  readonly isRetaken?: boolean;
}

/** One reading of an instance. */
export interface Survey {
  readonly origin: string;
  /** In ISO 8601. */
  readonly time: string;
  /** For each id that was asked about. */
  readonly counterparts: ReadonlyMap<string, Counterpart>;
}

export function idsIn({ counterparts }: Survey): Ids {
  return new Map([...counterparts].flatMap(([id, { plugin }]) => (plugin ? [[id, plugin.uuid] as const] : [])));
}
