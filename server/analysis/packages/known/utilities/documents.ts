import type { PackageFile } from "../../package-file";
import { anyOf, words } from "../words";

export const SHARP: PackageFile = {
  title: "an image",
  packages: ["sharp"],
  checkedWith: { sharp: "0.35.6" },
  rows: [
    { does: "writes-file", calls: ["toFile"] },
    { does: "harmless", calls: ["**"] },
  ],
};

export const SHEETJS: PackageFile = {
  title: "a spreadsheet",
  packages: ["xlsx"],
  checkedWith: { xlsx: "0.18.5" },
  rows: [
    // The path comes second, so the row cannot be `writes-file`.
    { does: "write", summary: "writes a file", calls: ["writeFile*"] },
    { does: "reads-file", calls: ["readFile*"] },
    { does: "harmless", calls: ["**"] },
  ],
};

export const DOCUMENT_FILES: PackageFile = {
  title: "a document",
  packages: words("exceljs jsonfile qrcode fast-csv @fast-csv/format @fast-csv/parse"),
  checkedWith: { exceljs: "4.4.0", "@types/qrcode": "1.5.6", "fast-csv": "5.0.8" },
  rows: [
    { does: "writes-file", calls: ["{writeFile*,toFile,writeToPath}"] },
    { does: "may-write", summary: "writes a file", calls: ["WorkbookWriter"] },
    { does: "reads-file", calls: ["{readFile*,parseFile}"] },
    { does: "harmless", calls: ["**"] },
  ],
};

export const HTML_DOCUMENTS: PackageFile = {
  title: "a web page",
  packages: words("jsdom cheerio linkedom rss-parser"),
  checkedWith: { "@types/jsdom": "30.0.0", cheerio: "1.2.0", "rss-parser": "3.13.0" },
  rows: [
    { does: "http-request", calls: ["{fromURL,parseURL}"] },
    { does: "reads-file", calls: ["fromFile"] },
    { does: "unread", calls: [`window.${anyOf("eval fetch XMLHttpRequest WebSocket")}`] },
    { does: "harmless", calls: ["**"] },
  ],
};

export const FORM_DATA: PackageFile = {
  title: "a form",
  packages: words("form-data formdata-node"),
  checkedWith: { "form-data": "4.0.7" },
  rows: [
    { does: "may-write", summary: "submits a form", calls: ["submit"] },
    { does: "harmless", calls: ["**"] },
  ],
};
