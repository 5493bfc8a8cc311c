// What the reader has chosen. It is kept in the address, to survive a reload, a link and Back.

import { byId } from "./dom.js";
import { filters } from "./filters.js";

/** So many more rows are shown at a time. */
export const PAGE = 200;
const FIRST_COLUMN = "pattern";

export const searchBox = /** @type {HTMLTextAreaElement} */ (byId("search"));

/** The search and the filters are held by their controls, so that they cannot disagree. */
export const controls = [searchBox, ...filters.map((filter) => filter.select)];

export const view = {
  sort: FIRST_COLUMN,
  descending: false,
  shown: PAGE,
  /** @type {Set<string>} The patterns whose rows are open. */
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
  view.sort = address.get("sort") ?? FIRST_COLUMN;
  view.descending = address.get("order") === "descending";
  view.shown = Math.max(PAGE, Number(address.get("shown")) || 0);
  view.open = new Set(address.get("open")?.split(","));
}

/** @type {() => void} */
export function writeAddress() {
  const pairs = [
    ...controls.map((control) => [control.name, control.value]),
    ["sort", view.sort === FIRST_COLUMN ? "" : view.sort],
    ["order", view.descending ? "descending" : ""],
    ["shown", view.shown > PAGE ? String(view.shown) : ""],
    ["open", [...view.open].join(",")],
  ];
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value)));
  const address = new URL(location.href);
  address.hash = query.replace(/%2F|%2C|%3A/g, decodeURIComponent);
  history.replaceState(null, "", address);
}
