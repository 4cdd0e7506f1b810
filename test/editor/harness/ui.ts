import { readFileSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import * as vscode from "vscode";

export const REPOSITORY = process.env.EDITOR_TEST_REPOSITORY;

/** VS Code shows at most three notifications in 800 ms, and files the rest away unseen. */
export async function roomForNotifications() {
  await (await workbench()).waitForFunction(() => !(performance.now() - globalThis.lastToastAt < 800));
}

/** Runs in the window. */
function watchToasts() {
  const isToast = (node) => node.classList?.contains("notification-toast-container");
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some(isToast))) globalThis.lastToastAt = performance.now();
  }).observe(document.body, { childList: true, subtree: true });
}

const THEMES = { light: ["Default Light Modern", ".vs"], dark: ["Default Dark Modern", ".vs-dark"] };

/** The Playwright page of the window that the tests run in. */
export function workbench() {
  // The entry and the test file are separate bundles, which share one connection.
  return (globalThis.workbenchPage ??= connect());
}

async function connect() {
  const [port] = readFileSync(path.join(process.env.EDITOR_TEST_USER_DATA, "DevToolsActivePort"), "utf8").split("\n");
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [page] = browser.contexts()[0].pages();
  page.setDefaultTimeout(45_000);
  await page.evaluate(watchToasts);
  return page;
}

/** Runs a command as a user does, by its title, such as "Plugwright: Sync All Providers". */
export async function palette(title) {
  await roomForNotifications();
  await vscode.commands.executeCommand("workbench.action.quickOpen", `>${title}`);
  await pick(title);
}

/** Clicks the first row of the open quick pick that holds this text. */
export async function pick(text) {
  await (await workbench()).locator(".quick-input-list .monaco-list-row:visible", { hasText: text }).first().click();
}

/** Waits for the input box with this prompt or title, fills it and accepts it. */
export async function answer(prompt, text) {
  const box = (await workbench()).locator(".quick-input-widget:visible", { hasText: prompt });
  const input = box.locator(".quick-input-box input");
  await input.fill(text);
  await input.press("Enter");
}

/** Waits for a notification with this text, and returns its locator. */
export async function notification(text) {
  const toast = (await workbench()).locator(".notification-list-item", { hasText: text }).first();
  await toast.waitFor();
  return toast;
}

/** The row of a tree view, or of Problems, that holds this text. */
export async function row(text) {
  return (await workbench())
    .locator(".part :is(.customview-tree, .markers-panel) .monaco-list-row", { hasText: text })
    .first();
}

/** Waits until a row with this text is in sight. */
export async function seeRow(text) {
  await (await row(text)).waitFor();
}

export async function expand(text) {
  const found = await row(text);
  if ((await found.getAttribute("aria-expanded")) === "false") await found.locator(".monaco-tl-twistie").click();
}

/** Saves the window as out/screenshots/NAME.png. */
export async function screenshot(name) {
  await (await workbench()).screenshot({ path: path.join(REPOSITORY, "out/screenshots", `${name}.png`) });
}

async function useTheme(theme) {
  const [name, className] = THEMES[theme];
  await vscode.workspace.getConfiguration("workbench").update("colorTheme", name, vscode.ConfigurationTarget.Global);
  await (await workbench()).locator(`.monaco-workbench${className}`).waitFor();
}

/** Saves NAME-light.png and NAME-dark.png. */
export async function screenshotInBothThemes(name) {
  for (const theme of Object.keys(THEMES)) {
    await useTheme(theme);
    await screenshot(`${name}-${theme}`);
  }
}

/** A webview is a frame inside a frame. */
export const webview = async () =>
  (await workbench()).frameLocator("iframe.webview:visible").frameLocator("#active-frame");
