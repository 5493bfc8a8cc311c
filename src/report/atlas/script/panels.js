// The gallery of the characterisation, and the list of what is open.

import { gallery } from "./blocks.js";
import { block, byId, element } from "./dom.js";
import { CELL, draw } from "./figure.js";
import { filters } from "./filters.js";
import { parse } from "./matrix.js";

/** @type {(hash: string, content: string | Node) => HTMLElement} */
const link = (hash, content) => Object.assign(element("a", "", content), { href: `#${hash}` });

/** @type {() => void} */
function fillGallery() {
  const patterns = gallery();
  /** @type {(pattern: string) => string} */
  const shape = (pattern) => parse(pattern).sides.join("×");
  const shelves = [...new Set(patterns.map(shape))].map((sides) => {
    const own = patterns.filter((pattern) => shape(pattern) === sides);
    const links = own.map((pattern) => link(`search=${pattern}`, draw(pattern, CELL.tiny)));
    return block(element("h3", "", `${sides} (${own.length})`), element("div", "shelf", ...links));
  });
  byId("gallery").replaceChildren(...shelves);
}

/** @type {() => void} */
export function makePanels() {
  // Only an atlas in two dimensions has a gallery.
  byId("characterisation")?.addEventListener("toggle", fillGallery, { once: true });
  for (const example of document.querySelectorAll("[data-pattern]")) {
    example.prepend(draw(example.getAttribute("data-pattern") ?? "", CELL.tiny));
  }
  const [, ...gaps] = filters.find(({ name }) => name === "unsettled")?.select.options ?? [];
  const items = gaps.map(({ value, text }) => element("li", "", link(`unsettled=${value}`, text)));
  if (items.length > 0) byId("gaps").replaceChildren(...items);
}

/** @type {() => void} They lie between the search and its answer. */
export function closePanels() {
  for (const panel of document.querySelectorAll("details[name]")) panel.removeAttribute("open");
}
