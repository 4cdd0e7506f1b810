import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

export const SELENIUM: PackageFile = {
  title: "a web page",
  packages: ["selenium-webdriver"],
  rows: [
    { does: "unread", calls: ["{executeScript,executeAsyncScript}"] },
    {
      does: "may-write",
      summary: "acts on a web page",
      calls: ["{click,sendKeys,submit,perform}", "findElement.clear"],
    },
    {
      does: "harmless",
      calls: [
        "^{By,until}.*",
        "^{Builder,Options}",
        "^Options.**",
        "^Builder.**.{forBrowser,set*Options,usingServer,build}",
        "{quit,sleep}",
      ],
    },
    {
      does: "read",
      calls: [
        anyOf("get findElement findElements wait getText getAttribute getCssValue getTagName getTitle getCurrentUrl"),
        anyOf("getPageSource takeScreenshot isDisplayed isEnabled isSelected"),
      ],
    },
  ],
};
