import { ACCESS_COLUMNS, type AccessCell, type AccessView } from "../../schemas/access-table";
import { type Html, html, type Linker } from "./html";

export function accessPage<Place>({ tables, isPartial }: AccessView<Place>, link: Linker<Place>): Html {
  if (tables.length === 0) return html`<p>There is no agent or tool to show.</p>`;
  const content = ({ text, at }: AccessCell<Place>): Html => (at ? html`<a ${link(at)}>${text}</a>` : html`${text}`);
  const cell = (each: AccessCell<Place>): Html =>
    html`<td class="${each.isAlarming && "alarming"}">${content(each)}</td>`;
  // Below the row, since they would not fit a column of a narrow panel.
  const detailsOf = (row: readonly AccessCell<Place>[]): Html | false => {
    const lines = row.flatMap(({ details = [] }) => details).map((each) => html`<div>${content(each)}</div>`);
    return (
      lines.length > 0 &&
      html`<tr>
        <td></td>
        <td colspan="${ACCESS_COLUMNS.length - 1}"><small>${lines}</small></td>
      </tr>`
    );
  };
  const wide = (row: Html): Html =>
    html`<tr>
      <th scope="rowgroup" colspan="${ACCESS_COLUMNS.length}">${row}</th>
    </tr>`;
  const groups = tables.map(
    ({ agent, warning, rows }) =>
      html`<tbody>
        ${wide(html`${content(agent)} <span class="notice">${warning ?? (rows.length === 0 && "No tools.")}</span>`)}
        ${rows.map(
          (row) =>
            html`<tr>
                ${row.map(cell)}
              </tr>
              ${detailsOf(row)}`,
        )}
      </tbody>`,
  );
  const notice = `Only the first ${tables.length} agents are shown. Filter to find others, or copy the whole report.`;
  return html`${isPartial && html`<p class="notice">${notice}</p>`}
    <table>
      <thead>
        <tr>
          ${ACCESS_COLUMNS.map((title) => html`<th scope="col">${title}</th>`)}
        </tr>
      </thead>
      ${groups}
    </table>`;
}
