/** A definition's access in words, for the terminal, Markdown and the editor. */
import { type AccessTable, DEFINITION_COLUMNS } from "../../schemas/access-table";
import { LIMITS } from "../base/limits";
import { type Location, startOf } from "../base/location";
import { safetyClassOf } from "../model/access/safety-class";
import type { PluginNode } from "../model/definitions/dependencies";
import type { DefinitionTool, DefinitionTools } from "../model/definitions/tools";
import { fieldOf } from "../readers/definition";
import { isRegistryId } from "../platform/revoengine";
import { cell, type Labels, safetyCell, type TableCell, verdictCell } from "./access-cells";
import { type BroughtPlugin, type DefinitionAccess, isUngated } from "./definition-access";

const KINDS = { tools: "component", mcp_server: "server", skill: "skill", package: "package", source: "Ravel plugin" };

export function definitionTable(access: DefinitionAccess, labels: Labels): AccessTable<Location> {
  const { path, id, kind, state } = access.definition;
  const notes = [kindText(kind), ...(state === "active" ? [] : [state]), labels.path(path)];
  return {
    agent: cell(`${id?.value ?? "A definition with no id"} (${notes.join(", ")})`, id?.at ?? startOf(path)),
    warning: warningOf(access),
    columns: DEFINITION_COLUMNS,
    rows: [
      ...toolRows(access, kindText(kind), undefined, labels),
      ...access.brings.flatMap((brought) => broughtRows(brought, labels)),
    ],
  };
}

function warningOf({ definition, isDrifted, bringsMore }: DefinitionAccess): string | undefined {
  if (definition.isBroken || !definition.kind) return "This file has a fault, so its tools cannot be listed.";
  if (isDrifted) return "Changes to its server await review. They are live, but this table shows the accepted tools.";
  return bringsMore ? `Only its nearest ${LIMITS.indirectDependencies} indirect dependencies are listed.` : undefined;
}

function broughtRows(brought: BroughtPlugin, labels: Labels): TableCell[][] {
  const { id, node, through } = brought;
  const state = !node || node.state === "active" ? "" : ` (${node.state})`;
  const from = `${kindText(node?.kind)} ${id.value}${state}${through === undefined ? "" : `, through ${through}`}`;
  const rows = toolRows(brought, from, id.at, labels);
  return rows.length > 0 ? rows : [[cell(withoutTools(brought)), cell(from, id.at), cell(""), cell(""), cell("")]];
}

function withoutTools({ id, node }: BroughtPlugin): string {
  if (!node) return isRegistryId(id.value) ? "not known: only on the instance" : "not known: not in this project";
  if (node.kind === "source") return "none on RevoEngine";
  return node.definition?.guide ? "instructions only" : "no tools";
}

function toolRows(
  { tools, unlisted }: DefinitionTools,
  from: string,
  fromAt: Location | undefined,
  labels: Labels,
): TableCell[][] {
  const rows = tools.map((tool) => {
    const alias = fieldOf(tool, "alias")?.text()?.value;
    return [
      cell(alias === undefined ? tool.name : `${tool.name} (as ${alias})`, tool.at),
      cell(from, fromAt),
      approvalCell(tool),
      safetyCell(safetyClassOf(tool), isUngated(tool)),
      verdictCell(tool.judged, labels),
    ];
  });
  if (!unlisted) return rows;
  const safety = safetyClassOf(unlisted);
  const other = [
    cell("any other tool", unlisted.at),
    cell(`${from} (${unlisted.state === "stale" ? "changed since its last sync" : "never synced"})`, fromAt),
    approvalCell(unlisted),
    safety.field ? safetyCell(safety, isUngated(unlisted)) : cell("not known"),
    cell(""),
  ];
  return [...rows, other];
}

function approvalCell(tool: DefinitionTool): TableCell {
  const { approvalMode: mode, condition, enabled } = tool.safety;
  if (!tool.isEnabled) return cell("disabled", enabled?.value === false ? enabled.at : undefined);
  if (!mode) return cell("not declared");
  const when = mode.value === "conditional" && condition ? [cell(`asks when: ${condition.value}`, condition.at)] : [];
  return { ...cell(mode.value, mode.at), isAlarming: isUngated(tool), details: when };
}

function kindText(kind: PluginNode["kind"]): string {
  return kind ? KINDS[kind] : "plugin";
}
