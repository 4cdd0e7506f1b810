import { ACCESS_COLUMNS, type AccessCell, type AccessView } from "../../schemas/reports";
import { type Html, html, type Linker } from "./html";

export function accessPage<Place>({ tables, isPartial }: AccessView<Place>, link: Linker<Place>): Html {
  if (tables.length === 0) return html`<p>There is no agent or tool to show.</p>`;
  const content = ({ text, at }: AccessCell<Place>): Html => (at ? html`<a ${link(at)}>${text}</a>` : html`${text}`);
  const cell = (each: AccessCell<Place>): Html =>
    html`<td>
      <span class="${each.isAlarming && "alarming"}">${content(each)}</span>
      ${each.details?.map((detail) => html`<div><small>${content(detail)}</small></div>`)}
    </td>`;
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
            </tr>`,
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
