// Joins the controls, the address and the table.

import { byId, copyable, element, paragraph } from "./dom.js";
import { filters, isChosen } from "./filters.js";
import { makeKey } from "./key.js";
import { entries } from "./records.js";
import { search } from "./search.js";
import { fillTable, fitToScreen, makeHeadings } from "./table.js";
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

/** @type {() => void} */
function restore() {
  readAddress();
  render();
}

makeKey();
makeHeadings(update);
byId("count").before(...filters.map(({ title, select }) => element("label", "", title, select)));
byId("command").replaceChildren(copyable(byId("command").textContent ?? ""));
for (const control of controls) control.oninput = () => update();
byId("more").onclick = () => update(view.shown + PAGE);
addEventListener("hashchange", restore);
addEventListener("resize", fitToScreen);
restore();
// After a reload or Back, the browser then goes to where the reader was.
document.querySelector("[aria-expanded=true]")?.scrollIntoView({ block: "center" });
