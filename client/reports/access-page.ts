import { type AccessCell, type AccessTable, type AccessView, REACH_COLUMNS } from "../../schemas/access-table";
import { type Html, html, type Linker } from "./html";

export function accessPage<Place>({ tables, isPartial, summary }: AccessView<Place>, link: Linker<Place>): Html {
  const lead = summary !== undefined && html`<p>${summary}</p>`;
  if (tables.length === 0) return lead || html`<p>There is no agent, definition or tool to show.</p>`;
  const notice = "This page shows only the first rows. Filter to find others.";
  // Agents share one table, and definitions another, so that their columns line up.
  const layouts = new Map(tables.map(({ columns }) => [columns.join(), columns]));
  const isReach = ([layout]: [string, unknown]): number => Number(layout === REACH_COLUMNS.join());
  return html`${lead} ${isPartial && html`<p class="notice">${notice}</p>`}
  ${[...layouts]
    .sort((a, b) => isReach(b) - isReach(a))
    .map(
      ([layout, columns]) =>
        html`<table>
          <thead>
            <tr>
              ${columns.map((title) => html`<th scope="col">${title}</th>`)}
            </tr>
          </thead>
          ${tables.filter((table) => table.columns.join() === layout).map((table) => rowGroup(table, link))}
        </table>`,
    )}`;
}

function rowGroup<Place>({ agent, warning, columns, rows }: AccessTable<Place>, link: Linker<Place>): Html {
  const content = ({ text, at }: AccessCell<Place>): Html => (at ? html`<a ${link(at)}>${text}</a>` : html`${text}`);
  const cell = (each: AccessCell<Place>, column: number): Html =>
    html`<td class="${each.isAlarming && "alarming"}" data-column="${columns[column]}">${content(each)}</td>`;
  // Below the row, since they would not fit a column.
  const detailsOf = (row: readonly AccessCell<Place>[]): Html | false => {
    const lines = row.flatMap(({ details = [] }) => details).map((each) => html`<div>${content(each)}</div>`);
    return (
      lines.length > 0 &&
      html`<tr class="details">
        <td></td>
        <td colspan="${columns.length - 1}"><small>${lines}</small></td>
      </tr>`
    );
  };
  return html`<tbody>
    <tr>
      <th scope="rowgroup" colspan="${columns.length}" class="${agent.isAlarming && "alarming"}">
        ${content(agent)} <span class="notice">${warning ?? (rows.length === 0 && "No tools.")}</span>
      </th>
    </tr>
    ${rows.map(
      (row) =>
        html`<tr>
            ${row.map(cell)}
          </tr>
          ${detailsOf(row)}`,
    )}
  </tbody>`;
}
