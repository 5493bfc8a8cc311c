// The table: its columns, its order, and its rows, which open and close.

import { details } from "./details.js";
import { byId, element } from "./dom.js";
import { labelled } from "./figure.js";
import { weight } from "./matrix.js";
import { questions, verdictRank } from "./questions.js";
import { verdict } from "./values.js";
import { sortBy, sortOrder, view, writeAddress } from "./view.js";

/**
 * @typedef {import("./records.js").Entry} Entry
 * @typedef {object} Column
 * @property {string} id
 * @property {string} heading
 * @property {boolean} [isNumber]
 * @property {(entry: Entry) => number[]} rank
 * @property {(entry: Entry) => import("./dom.js").Child} show
 */

const PHONE_WIDTH = 600;

const table = /** @type {HTMLTableElement} */ (byId("atlas"));

/** @type {Column[]} */
const columns = [
  {
    id: "pattern",
    heading: "Pattern",
    rank: (entry) => [entry.index],
    show: (entry) => element("button", "opener", labelled(entry.pattern)),
  },
  {
    id: "ones",
    heading: "Ones",
    isNumber: true,
    rank: (entry) => [weight(entry.pattern)],
    show: (entry) => String(weight(entry.pattern)),
  },
  {
    id: "verdict",
    heading: "Fixed count",
    rank: (entry) => [verdictRank(entry)],
    show: (entry) => verdict(entry.verdict),
  },
  ...questions.map(questionColumn),
];

/** @type {(question: import("./questions.js").Question) => Column} */
function questionColumn({ id, title, heading = title, isNumber, answer, rank, value }) {
  return {
    id,
    heading,
    isNumber,
    rank: (entry) => rank(answer(entry)),
    show: (entry) => value(answer(entry), entry),
  };
}

/** @type {() => Column} */
const sortColumn = () => columns[sortBy.selectedIndex];

/** @type {(chosen: Entry[]) => Entry[]} */
function sorted(chosen) {
  const { rank } = sortColumn();
  const ranked = chosen.map((entry) => ({ entry, numbers: rank(entry) }));
  ranked.sort((a, b) => {
    const difference = a.numbers.map((number, place) => number - b.numbers[place]).find(Boolean);
    return (sortOrder.value ? -1 : 1) * (difference ?? 0);
  });
  return ranked.map(({ entry }) => entry);
}

/** @type {(entry: Entry) => HTMLElement} */
function detailsRow(entry) {
  const cell = Object.assign(element("td", "", ...details(entry)), { colSpan: columns.length });
  return element("tr", "details", cell);
}

/** @type {(entry: Entry, isExact: boolean) => HTMLElement[]} Its row, and its details if open. */
function rowsOf(entry, isExact) {
  const cells = columns.map(({ id, heading, isNumber, show }) => {
    const cell = element("td", isNumber ? "number" : "", show(entry));
    Object.assign(cell.dataset, { column: id, heading });
    return cell;
  });
  const row = element("tr", isExact ? "class exact" : "class", ...cells);
  const opener = /** @type {HTMLElement} */ (row.querySelector(".opener"));
  let below = view.open.has(entry.pattern) ? detailsRow(entry) : null;
  opener.dataset.class = entry.pattern;
  opener.ariaLabel = `Details of ${entry.pattern}`;
  opener.ariaExpanded = String(below !== null);
  row.ariaCurrent = isExact ? "true" : null;
  row.onclick = (event) => {
    // A drag that selects some of the row's text is no request to open it.
    const selection = getSelection();
    if (event.detail === 1 && selection?.type === "Range" && row.contains(selection.focusNode))
      return;
    below?.remove();
    below = below ? null : detailsRow(entry);
    if (below) row.after(below);
    view.open[below ? "add" : "delete"](entry.pattern);
    opener.ariaExpanded = String(below !== null);
    writeAddress();
  };
  return below ? [row, below] : [row];
}

/** @type {(onSort: () => void) => void} */
export function makeHeadings(onSort) {
  const headings = columns.map((column, place) => {
    sortBy.add(new Option(column.heading, place ? column.id : ""));
    const button = element("button", "", column.heading);
    button.title = `Sort by ${column.heading}`;
    button.onclick = () => {
      sortOrder.value = column === sortColumn() && !sortOrder.value ? "descending" : "";
      sortBy.selectedIndex = place;
      onSort();
    };
    return element("th", column.isNumber ? "number" : "", button);
  });
  table.tHead?.append(element("tr", "", ...headings));
}

/** @type {() => void} Takes the first of the table's layouts that fits. */
export function fitToScreen() {
  // Trying a layout is slow on a phone, where only cards fit.
  for (const layout of innerWidth < PHONE_WIDTH ? ["cards"] : ["roomy", "tight", "cards"]) {
    table.className = layout;
    if (table.offsetWidth <= byId("results").clientWidth) break;
  }
  table.style.setProperty("--headings", `${table.tHead?.offsetHeight}px`);
}

/** @type {() => HTMLElement[]} The button of each row that is shown. */
export const openers = () =>
  [...table.querySelectorAll("button")].filter((one) => one.matches(".opener"));

/** @type {(chosen: Entry[], exact?: Entry) => void} */
export function fillTable(chosen, exact) {
  const page = sorted(chosen).filter(
    (entry, place) => place < view.shown || view.open.has(entry.pattern),
  );
  table.tBodies[0].replaceChildren(...page.flatMap((entry) => rowsOf(entry, entry === exact)));
  table.hidden = page.length === 0;
  const order = sortOrder.value || "ascending";
  for (const [place, heading] of table.querySelectorAll("th").entries()) {
    heading.ariaSort = columns[place] === sortColumn() ? order : "none";
  }
  fitToScreen();
}
