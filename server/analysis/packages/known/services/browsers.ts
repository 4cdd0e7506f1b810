import type { PackageFile } from "../../package-file";

export const BROWSERS: PackageFile = {
  title: "a web page",
  packages: [
    "playwright",
    "playwright-core",
    "@playwright/test",
    "puppeteer",
    "puppeteer-core",
    "puppeteer-extra",
    "playwright-extra",
  ],
  checkedWith: { "playwright-core": "1.66.1", "puppeteer-core": "24.43.1" },
  rows: [
    {
      does: "harmless",
      calls: ["{newContext,newPage}"],
      writesWith: { options: ["recordVideo", "recordHar"], of: "call" },
    },
    {
      does: "http-verb",
      calls: ["request.{get,head,post,put,patch,delete}", "request.newContext.{get,head,post,put,patch,delete}"],
    },
    { does: "http-request", calls: ["request.fetch", "request.newContext.fetch"] },
    // The function or text runs inside the page, where it can do anything.
    {
      does: "unread",
      calls: [
        "{evaluate,evaluateAll,evaluateHandle,evaluateOnNewDocument,$eval,$$eval,waitForFunction,addScriptTag}",
        "addInitScript",
      ],
    },
    {
      does: "may-write",
      summary: "acts on a web page",
      calls: [
        "{click,dblclick,tap,fill,press,pressSequentially,check,uncheck,setChecked,select,selectOption,setInputFiles}",
        "{uploadFile,dragTo,dragAndDrop,dispatchEvent}",
        "{newPage,keyboard,locator,$,waitForSelector}.type",
        "{locator,getBy*}.clear",
      ],
    },
    {
      does: "harmless",
      calls: [
        "{launch,newContext,createBrowserContext,newPage,pages,contexts,context,frames,mainFrame,close,on,once,off}",
        "{url,status,ok,headers}",
        "{locator,frameLocator,getBy*,first,last,nth,all}",
        "{setViewport,setViewportSize,setUserAgent,setExtraHTTPHeaders,setDefault*Timeout,waitForTimeout}",
      ],
    },
    // `screenshot` and `pdf` are left out, since their `path` option writes a file.
    {
      does: "read",
      calls: [
        "{goto,goBack,goForward,reload,content,title,textContent,innerText,innerHTML,allTextContents,allInnerTexts}",
        "{inputValue,getAttribute,ariaSnapshot,boundingBox,count,cookies,$,$$,text,json}",
        "is{Visible,Hidden,Enabled,Disabled,Checked,Editable}",
        "waitFor{,Selector,LoadState,Navigation,NetworkIdle,URL,Response}",
      ],
    },
  ],
};
