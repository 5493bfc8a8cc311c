// Matrices in any dimension, their inline notation, and their images under symmetries.

/** @typedef {{ sides: number[], cells: string }} Matrix `cells` is 0s and 1s, row by row. */

/** @type {(text: string) => number} */
export const weight = (text) => text.replace(/[^1]/g, "").length;

/** @type {(sides: number[]) => number} */
export const volume = (sides) => sides.reduce((product, side) => product * side, 1);

/** @type {(length: number) => number[]} */
export const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * Reads inline notation that is known to be well formed.
 * @param {string} text
 * @returns {Matrix}
 */
export function parse(text) {
  const depth = Math.max(1, ...(text.match(/\/+/g) ?? []).map((run) => run.length));
  let part = text.replace(/\/+$/, "");
  const sides = range(depth + 1).map((axis) => {
    const parts = part.split("/".repeat(depth - axis));
    [part] = parts;
    return parts.length;
  });
  return { sides, cells: text.replaceAll("/", "") };
}

/** @type {(matrix: Matrix) => string} */
export function inline({ sides, cells }) {
  const strides = range(sides.length - 1).map((axis) => volume(sides.slice(axis + 1)));
  /** @type {(cell: number) => string} */
  const separator = (cell) => "/".repeat(strides.filter((stride) => cell % stride === 0).length);
  const text = [...cells].map((entry, cell) => (cell ? separator(cell) : "") + entry).join("");
  return sides.length > 2 && sides[0] === 1 ? text + separator(0) : text;
}

/** @type {(sides: number[], cell: number) => number[]} */
export const point = (sides, cell) =>
  sides.map((side, axis) => Math.floor(cell / volume(sides.slice(axis + 1))) % side);

/** @type {(sides: number[], isOne: (at: number[]) => boolean) => Matrix} */
export function tabulate(sides, isOne) {
  const cells = range(volume(sides)).map((cell) => Number(isOne(point(sides, cell))));
  return { sides, cells: cells.join("") };
}

/** @type {(matrix: Matrix) => boolean} */
export function hasEmptyLine({ sides, cells }) {
  const ones = range(cells.length).filter((cell) => cells[cell] === "1");
  const points = ones.map((cell) => point(sides, cell));
  return sides.some((side, axis) => new Set(points.map((at) => at[axis])).size < side);
}

/**
 * The orders of the axes in which the sides ascend. Sides of 1 are alike, so they keep their order.
 * @param {number[]} sides
 * @param {number[]} axes
 * @returns {number[][]}
 */
function ascendingOrders(sides, axes) {
  if (axes.length === 0) return [[]];
  const least = Math.min(...axes.map((axis) => sides[axis]));
  const firsts = axes.filter((axis) => sides[axis] === least).slice(0, least > 1 ? undefined : 1);
  return firsts.flatMap((first) => {
    const others = axes.filter((axis) => axis !== first);
    return ascendingOrders(sides, others).map((rest) => [first, ...rest]);
  });
}

/**
 * The images that could stand for a matrix's class, mere reflections first. Axis `a` of an image
 * is axis `axes[a]` of the matrix.
 * @param {Matrix} matrix
 * @returns {Generator<{ image: string, axes: number[] }>}
 */
export function* images(matrix) {
  for (const axes of ascendingOrders(matrix.sides, range(matrix.sides.length))) {
    const sides = axes.map((axis) => matrix.sides[axis]);
    const strides = axes.map((axis) => volume(matrix.sides.slice(axis + 1)));
    const choices = sides.map((side) => Math.min(side, 2));
    for (const choice of range(volume(choices))) {
      const reversed = point(choices, choice);
      /** @type {(at: number[]) => number} */
      const source = (at) =>
        at.reduce((cell, x, a) => cell + strides[a] * (reversed[a] ? sides[a] - 1 - x : x), 0);
      yield { image: inline(tabulate(sides, (at) => matrix.cells[source(at)] === "1")), axes };
    }
  }
}
