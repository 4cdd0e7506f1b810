import fc from "fast-check";
import * as ts from "typescript";
import { expect, test } from "vitest";
import { parse } from "../../server/analysis/evaluator/parse";
import { reparse } from "../../server/analysis/evaluator/reparse";
import { exampleFiles } from "../support/samples";

const PADDING = '"Long enough for the items around it to be kept, which short ones are not. ".repeat(2)';
const tool = (name) => `{ name: "${name}", about: ${PADDING}, async handler() { return \`\${await id}\` / 2 } },\n`;
const lines = (make) => ["a", "b", "c", "d", "e", "f"].map(make).join("");

const SAMPLES = [
  { path: "/plugin.ts", text: exampleFiles("support-desk")["plugin.ts"] },
  { path: "/plugin.ts", text: `import { z } from "zod";\nexport default { tools: [\n${lines(tool)}] };\n` },
  { path: "/bare.js", text: lines((name) => `function ${name}() {}\n[${PADDING}].map(${name})\nawait ${name}\n`) },
  { path: "/top.ts", text: `import "a";\n${lines((name) => `const ${name} = await load(${PADDING});\n`)}` },
  { path: "/body.ts", text: `async function* run() {\n${lines((name) => `yield await ${name}(${PADDING});\n`)}}\n` },
  { path: "/table.json", text: `[${lines((name) => `{ "${name}": ${JSON.stringify(PADDING)} },\n`)}1]` },
];
const PIECES = [
  "",
  ...'{}[]()"`,;:\n/*<x🎉',
  "/*",
  "*/",
  "//",
  "=>",
  "x = ",
  "async ",
  "yield ",
  "await (x)",
  "await ",
  "${",
  "...",
];

/** The others are the parser's notes to itself. */
const FLAGS = ts.NodeFlags.BlockScoped | ts.NodeFlags.OptionalChain;

function described({ file, errors }) {
  const rows = [file.text, ...errors.map(({ start, length, code }) => `error ${start} ${length} ${code}`)];
  const visit = (parent) => {
    const row = (node) => {
      rows.push([node.kind, node.pos, node.end, node.flags & FLAGS, node.text, node.parent === parent].join());
      visit(node);
    };
    ts.forEachChild(parent, row, (list) => {
      rows.push(`list ${list.pos} ${list.end} ${list.hasTrailingComma}`);
      list.forEach(row);
    });
  };
  visit(file);
  return rows.join("\n");
}

test("after any edits, a tree that keeps parts of the one before equals a fresh parse", () => {
  const edit = fc.record({
    place: fc.noBias(fc.nat(9999)),
    removed: fc.constantFrom(0, 0, 1, 6, 200),
    piece: fc.constantFrom(...PIECES),
    isKept: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), fc.array(edit, { minLength: 4 }), ({ path, text }, edits) => {
      let tree = parse({ path, text });
      for (const { place, removed, piece, isKept } of edits) {
        const start = place % (text.length + 1);
        const edited = { path, text: text.slice(0, start) + piece + text.slice(start + removed) };
        tree = reparse(tree, edited);
        expect(described(tree)).toBe(described(parse(edited)));
        if (isKept) text = edited.text;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("the tools before and after an edit are not parsed again, even while the edit is half typed", () => {
  const { path, text } = SAMPLES[1];
  const toolsOf = ({ file }) => [...file.statements[1].expression.properties[0].initializer.elements];
  const earlier = parse({ path, text });
  const before = toolsOf(earlier);
  const edited = reparse(earlier, { path, text: text.replace('name: "c",', 'name: "c", safety: ,') });
  expect(edited.errors).toHaveLength(1);
  expect(toolsOf(edited).map((node) => before.includes(node))).toEqual([true, false, false, false, true, false]);
});
