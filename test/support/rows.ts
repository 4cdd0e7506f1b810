/** The rows of a view that lie below the rows with these labels, opened one by one as a user would. */
export async function rowsAt(server, view, ...labels) {
  let rows = await server.request("plugwright/rows", { view, path: [] });
  for (const label of labels) {
    const { path } = rows.find((row) => row.label === label);
    rows = await server.request("plugwright/rows", { view, path });
  }
  return rows;
}

export const lines = (rows) => rows.map(({ label, description }) => [label, description].filter(Boolean).join(" | "));
