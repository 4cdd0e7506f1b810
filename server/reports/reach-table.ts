/** What an agent can touch, in words. */
import { type AccessTable, REACH_COLUMNS } from "../../schemas/access-table";
import type { Location } from "../base/location";
import { list } from "../base/wording";
import type { Reach, Use } from "../model/access/reach";
import { cell, type TableCell } from "./access-cells";

/** From mild to grave. */
const USES: readonly (readonly [Use, string])[] = [
  ["used", "uses"],
  ["read", "reads"],
  ["write", "writes"],
  ["destructive", "deletes"],
  ["unknown", "may do anything"],
];

/** `agent` heads the table of its tools. */
export function reachTable(agent: TableCell, reach: readonly Reach[]): AccessTable<Location> {
  return { agent: { ...agent, text: `${agent.text} can touch` }, columns: REACH_COLUMNS, rows: reach.map(reachRow) };
}

function reachRow(reach: Reach): TableCell[] {
  const { kind, name, at, uses, needsApproval, tools } = reach;
  const isAlarming =
    !needsApproval && (kind === "mail" || uses.has("destructive") || (kind === "program" && name === "*"));
  const how = USES.filter(([use]) => uses.has(use)).map(([, words]) => words);
  return [
    cell(nameOf(reach), at),
    { text: kind === "mail" ? "sends" : how.join(", ") },
    { text: needsApproval ? "with approval" : "without approval", isAlarming },
    cell(list([...tools])),
  ];
}

const ANY: Partial<Record<Reach["kind"], string>> = {
  secret: "any secret, such as those in .env",
  mail: "mail to anyone",
  unknown: "whatever its unread code does",
};

function nameOf({ kind, name }: Reach): string {
  if (name === "*") return ANY[kind] ?? `any ${kind}`;
  return kind === "memory" ? `${name} memory` : `${kind} ${name}`;
}
