// Joins the controls, the address and the table.

import { byId, copyable, element, isRoomy, paragraph } from "./dom.js";
import { filters, isChosen } from "./filters.js";
import { makeKey } from "./key.js";
import { closePanels, makePanels } from "./panels.js";
import { EXAMPLES, entries } from "./records.js";
import { search } from "./search.js";
import { fillTable, fitToScreen, makeHeadings, openers } from "./table.js";
import { controls, PAGE, readAddress, searchBox, view, writeAddress } from "./view.js";

const MOST_SEARCH_ROWS = 8;

/** @type {(hidden: number) => HTMLElement} */
function hiddenNotice(hidden) {
  const button = element("button", "", "Clear the filters");
  button.onclick = () => {
    for (const { select } of filters) select.value = "";
    update();
    searchBox.focus();
  };
  return paragraph(`The filters hide ${hidden === 1 ? "the class" : "every class"}. `, button);
}

/** @type {() => void} */
function render() {
  const { found, exact, notice } = search(searchBox.value);
  const chosen = found.filter(isChosen);
  byId("notice").replaceChildren(notice ?? "");
  if (found.length > 0 && chosen.length === 0) byId("notice").append(hiddenNotice(found.length));
  searchBox.rows = Math.min(searchBox.value.split("\n").length, MOST_SEARCH_ROWS);
  byId("count").textContent = `${chosen.length} of ${entries.length} classes`;
  byId("more").hidden = chosen.length <= view.shown;
  fillTable(chosen, exact);
}

/** @type {(shown?: number) => void} */
function update(shown = PAGE) {
  view.shown = shown;
  render();
  writeAddress();
}

/** @type {(opener: HTMLElement) => void} */
function goTo(opener) {
  opener.focus({ preventScroll: true });
  opener.closest("tr")?.scrollIntoView();
}

/** @type {() => HTMLElement | undefined} Shows the address's view, and returns its latest open row. */
function restore() {
  readAddress();
  render();
  const shown = new Map(openers().map((opener) => [opener.dataset.class, opener]));
  return [...view.open].flatMap((pattern) => shown.get(pattern) ?? []).pop();
}

/** @type {() => void} */
function follow() {
  closePanels();
  const opener = restore();
  if (opener) return goTo(opener);
  byId("results").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @type {() => void} */
function showMore() {
  const before = new Set(openers().map((opener) => opener.dataset.class));
  update(view.shown + PAGE);
  const next = openers().find((opener) => !before.has(opener.dataset.class));
  if (next) goTo(next);
}

/** @type {(event: KeyboardEvent) => void} With Shift, or with no one result, Enter begins a row. */
function enterResult(event) {
  const [only, other] = openers();
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !only || other) return;
  event.preventDefault();
  if (only.ariaExpanded === "false") only.click();
  only.focus();
}

makeKey();
makePanels();
makeHeadings(update);
byId("menus").prepend(...filters.map(({ title, select }) => element("label", "", title, select)));
byId("choices").toggleAttribute("open", isRoomy());
for (const command of document.querySelectorAll(".command")) {
  command.replaceChildren(copyable(command.textContent ?? ""));
}
for (const control of controls) control.oninput = () => update();
searchBox.placeholder = EXAMPLES.slice(0, 2).join(" or ");
searchBox.addEventListener("input", closePanels);
searchBox.addEventListener("keydown", enterResult);
byId("more").onclick = showMore;
// A link to the present address changes nothing in it.
byId("panels").onclick = ({ target }) => {
  if (/** @type {Element} */ (target).closest("a")?.hash === location.hash) follow();
};
addEventListener("hashchange", follow);
addEventListener("resize", fitToScreen);
// After a reload or Back, the browser then goes to where the reader was.
const linked = restore();
if (linked) goTo(linked);
