import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { files } from "../package.json";

const isPackaged = picomatch([...files, "README.md", "package.json"]);
const PAGES = ["README.md", "CONTRIBUTING.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);

const proseOf = (page) => readFileSync(page, "utf8").replace(/^(`{3,})[^]*?^\1$/gm, "");

function localLinksIn(page) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  return Array.from(links, ([, file, anchor]) => ({
    file: file ? path.posix.join(path.posix.dirname(page), file) : page,
    anchor,
  }));
}

const anchorsIn = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links and images of %s work in the installed package", (page) => {
  const broken = localLinksIn(page).filter(
    ({ file, anchor }) => !isPackaged(file) || !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the extension's page has no local link or image, since VS Code cannot show one there", () => {
  expect(localLinksIn("media/extension-readme.md")).toEqual([]);
});
