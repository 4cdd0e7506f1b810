import { expect, test } from "vitest";
import { team } from "../support/files";
import { startServer } from "../support/lsp";

test("a clean team has no findings", async () => {
  const server = await startServer(team());
  expect(await server.request("plugwright/summary")).toEqual({ teams: 1, definitions: 0, errors: 0, warnings: 0 });
});
