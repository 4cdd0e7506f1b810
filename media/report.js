/* global acquireVsCodeApi, document, window */
// Runs inside the access and graph panels. The extension draws the page and escapes every name in it.
const editor = acquireVsCodeApi();
const main = document.querySelector("main");
const search = document.querySelector("input[type=search]");

function sendFilter() {
  editor.setState({ filter: search.value });
  editor.postMessage({ type: "filter", filter: search.value });
}

function open({ target }) {
  const link = target.closest("[data-link]")?.dataset.link;
  if (link !== undefined) editor.postMessage({ type: "open", link: Number(link) });
}

window.addEventListener("message", ({ data: markup }) => {
  const focused = document.activeElement?.dataset.link;
  main.innerHTML = markup;
  if (focused !== undefined) main.querySelector(`[data-link="${focused}"]`)?.focus({ preventScroll: true });
});
main.addEventListener("click", open);
main.addEventListener("keydown", (event) => {
  if (event.key === "Enter") open(event);
});
search.addEventListener("input", sendFilter);
for (const button of document.querySelectorAll("button"))
  button.addEventListener("click", () => editor.postMessage({ type: "button", label: button.value }));
search.value = editor.getState()?.filter ?? "";
sendFilter();
