// Matrices drawn as grids of dots.

import { code, copyable, element, small } from "./dom.js";
import { math, SIDE_NAMES } from "./formula.js";
import { parse, point, range, volume, weight } from "./matrix.js";

/** The side of a cell, in pixels. */
export const CELL = { tiny: 9, usual: 13 };

/** @type {(cells: string, rows: number, columns: number, cell: number) => string} */
function grid(cells, rows, columns, cell) {
  const across = range(rows + 1).map((row) => `M0 ${row}h${columns}`);
  const down = range(columns + 1).map((column) => `M${column} 0v${rows}`);
  const dots = range(cells.length)
    .filter((index) => cells[index] === "1")
    .map((index) => point([rows, columns], index))
    .map(([row, column]) => `<circle cx="${column + 0.5}" cy="${row + 0.5}" r=".32"/>`);
  return `<svg width="${columns * cell}" viewBox="0 0 ${columns} ${rows}">
    <path d="${across.join("")}${down.join("")}"/>${dots.join("")}</svg>`;
}

/**
 * A grid for each layer. Beyond two dimensions, each says where it lies on the leading axes.
 * @type {(matrix: string, cell: number) => HTMLElement}
 */
export function draw(matrix, cell) {
  const { sides, cells } = parse(matrix);
  const [leading, [rows, columns]] = [sides.slice(0, -2), sides.slice(-2)];
  const layers = range(volume(leading)).map((index) => {
    const layer = element("span", "layer");
    const start = index * rows * columns;
    layer.innerHTML = grid(cells.slice(start, start + rows * columns), rows, columns, cell);
    const place = point(leading, index).map((x) => x + 1);
    if (place.length > 0) layer.append(small(`layer ${place.join(",")}`));
    return layer;
  });
  const drawing = element("span", "drawing", ...layers);
  return Object.assign(drawing, { role: "img", ariaLabel: matrix, title: matrix });
}

/** @type {(matrix: string) => HTMLElement} */
export const labelled = (matrix) =>
  element("span", "labelled", draw(matrix, CELL.usual), code(matrix));

/** @type {(matrix: string) => string} */
const ones = (matrix) => `${weight(matrix)} ${weight(matrix) === 1 ? "one" : "ones"}`;

/** @type {(matrices?: string[]) => string[]} */
export const lightestFirst = (matrices = []) => [...matrices].sort((a, b) => weight(a) - weight(b));

/** @type {(matrix: string) => HTMLElement} The drawing, the weight, and the text to copy. */
export function exhibit(matrix) {
  const caption = element("figcaption", "", ones(matrix), copyable(matrix));
  return element("figure", "", draw(matrix, CELL.usual), caption);
}

/** @type {() => HTMLElement} Shows which way each axis runs. */
export function compass() {
  const [down, across] = SIDE_NAMES.slice(-2);
  const leading = SIDE_NAMES.slice(0, -2).join("×");
  const axes = [leading && `${leading} layers`, `${down} rows ↓`, `${across} columns →`];
  const example = leading ? `100/000${"/".repeat(SIDE_NAMES.length - 1)}000/001` : "100/001";
  const names = axes.filter(Boolean).map((axis) => element("div", "", math(axis)));
  return element("figure", "", labelled(example), element("figcaption", "", ...names));
}
