// The floor for any checker: read every file below a folder, and parse the JSON.
const { readdirSync, readFileSync } = process.getBuiltinModule("node:fs");

function readAll(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) readAll(path);
    else if (entry.name.endsWith(".json")) JSON.parse(readFileSync(path, "utf8"));
    else readFileSync(path, "utf8");
  }
}

readAll(process.argv[2]);
