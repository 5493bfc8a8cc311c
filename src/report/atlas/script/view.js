// What the reader has chosen. It is kept in the address, to survive a reload, a link and Back.

import { byId } from "./dom.js";
import { filters } from "./filters.js";

/** So many more rows are shown at a time. */
export const PAGE = 200;

export const searchBox = /** @type {HTMLTextAreaElement} */ (byId("search"));
export const sortBy = /** @type {HTMLSelectElement} */ (byId("sort"));
export const sortOrder = /** @type {HTMLSelectElement} */ (byId("order"));

/** The search, the filters and the order are held by their controls, so that they cannot disagree. */
export const controls = [searchBox, ...filters.map((filter) => filter.select), sortBy, sortOrder];

export const view = {
  shown: PAGE,
  /** @type {Set<string>} The patterns whose rows are open, the latest last. */
  open: new Set(),
};

/** @type {() => void} */
export function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) {
    control.value = address.get(control.name) ?? "";
    // A menu that lacks the choice now shows nothing, and should show "all".
    control.value ||= "";
  }
  view.shown = Math.max(PAGE, Number(address.get("shown")) || 0);
  view.open = new Set(address.get("open")?.split(","));
}

/** @type {() => void} */
export function writeAddress() {
  const pairs = [
    ...controls.map((control) => [control.name, control.value]),
    ["shown", view.shown > PAGE ? String(view.shown) : ""],
    ["open", [...view.open].join(",")],
  ];
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value)));
  const address = new URL(location.href);
  address.hash = query.replace(/%2F|%2C|%3A/g, decodeURIComponent);
  history.replaceState(null, "", address);
}
