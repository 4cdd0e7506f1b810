import type { FileReplay, StepReplay } from "../../../schemas/replay";
import { printable } from "../../engine";
import { print } from "../output";
import { detailsOf, summaryOf } from "./replay";
import { placed } from "./targets";

/** One suite for each file. A file that could not be replayed has one case, with an error. */
export function printJunit(files: readonly FileReplay[]): void {
  const suites = files.flatMap((replay) => {
    const { file, error, location, steps } = replay;
    const broken = error === undefined ? [] : [element("error", { message: placed(error, location) })];
    const cases = [
      ...steps.map((step) => testCase(file, step)),
      ...broken.map((inner) => element("testcase", { name: file, classname: file, file }, [inner])),
    ];
    return element("testsuite", { name: file, ...totalsOf([replay]) }, cases);
  });
  print(
    `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { name: "plugwright replay", ...totalsOf(files) }, suites)}`,
  );
}

function testCase(file: string, step: StepReplay): string {
  const { index, title, line, status, problems, notes, durationMs } = step;
  const inner = [
    ...(status === "failed"
      ? [element("failure", { message: problems[0] ?? "" }, [escaped(detailsOf(step).join("\n"))])]
      : []),
    ...(notes.length > 0 ? [element("system-out", {}, [escaped(notes.join("\n"))])] : []),
  ];
  return element(
    "testcase",
    { name: `${index + 1}. ${title}`, classname: file, file, line, time: durationMs / 1000 },
    inner,
  );
}

function totalsOf(files: readonly FileReplay[]): Record<string, number> {
  const { passed, failed, updated, brokenFiles } = summaryOf(files);
  const durationMs = files.flatMap(({ steps }) => steps).reduce((sum, step) => sum + step.durationMs, 0);
  return {
    tests: passed + failed + updated + brokenFiles,
    failures: failed,
    errors: brokenFiles,
    time: durationMs / 1000,
  };
}

function element(name: string, attributes: Record<string, string | number>, children: readonly string[] = []): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escaped(String(value)).replaceAll("\n", "&#10;")}"`,
  );
  const start = `<${name}${written.join("")}`;
  return children.length === 0 ? `${start}/>` : `${start}>\n${children.join("\n")}\n</${name}>`;
}

/** XML cannot hold control characters or the last two code points of a plane, even escaped. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
