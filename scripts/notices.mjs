import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Collects the licence of every package that went into a bundle, since those licences ask to travel with the code. */
export function writeNotices(inputs, outfile) {
  const folders = new Set(inputs.flatMap((input) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (name) => readFileSync(path.join(folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|thirdpartynotice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
  });
  writeFileSync(outfile, notices.join(`\n${"-".repeat(80)}\n`));
}
