import { expect, test } from "vitest";
import { valueOrText } from "../../server/base/exact-json";
import { MemoryStore, queueAppend, queueClear } from "../../server/runtime/host/ravel/package";

const TEAM = { kind: "team", managerNodeId: "" } as const;

test("queueAppend writes only when the queue changes, and queueClear always", async () => {
  const memory = new MemoryStore();
  let writes = 0;
  memory.onWrite = () => writes++;
  await queueAppend(memory, TEAM, "q", [{ id: 1 }, { id: 2 }], { dedupBy: "id" });
  expect(await queueAppend(memory, TEAM, "q", [{ id: 1 }], { dedupBy: "id" })).toEqual({
    ok: true,
    appended: 0,
    skipped: 1,
    count: 2,
  });
  expect(writes).toBe(1);
  await queueAppend(memory, TEAM, "q", [], { cap: 1 });
  await queueClear(memory, TEAM, "q", "id", ["9"]);
  expect([writes, await memory.get(TEAM, "q")]).toEqual([3, '[{"id":2}]']);
});

test("JSON that would lose digits stays text", () => {
  expect(valueOrText('{"id":1234567890123456789}')).toBe('{"id":1234567890123456789}');
  expect(valueOrText('["1234567890123456789",1.50,1e3,-0.001]')).toEqual(["1234567890123456789", 1.5, 1000, -0.001]);
});

test("memory takes and refuses what Ravel's does", async () => {
  const memory = new MemoryStore();
  await memory.set(TEAM, "k".repeat(252), Buffer.from("bytes"));
  expect(await memory.get(TEAM, "k".repeat(252))).toBe("bytes");
  await expect(memory.set(TEAM, "k".repeat(253), "")).rejects.toThrow("ENAMETOOLONG");
  await expect(memory.set(TEAM, "k", { a: 1 })).rejects.toThrow("only text");
  await expect(memory.get({ kind: "agent" }, "k")).rejects.toThrow("nodeId");
});
