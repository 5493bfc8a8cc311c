// Finds the class of a pattern, or the classes whose formulas hold some text, and says what it did.

import { block, code, copyable, element, paragraph } from "./dom.js";
import { labelled } from "./figure.js";
import { expanded, math, SIDE_NAMES, turned, turnedWeight } from "./formula.js";
import { hasEmptyLine, images, inline } from "./matrix.js";
import { read, Unreadable } from "./reading.js";
import { dimension, entries } from "./records.js";
import { fixedCount, formulaBounds } from "./values.js";

/**
 * @typedef {import("./records.js").Entry} Entry
 * @typedef {import("./matrix.js").Matrix} Matrix
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{ found: Entry[], exact?: Entry, notice?: HTMLElement }} Finding
 */

const byPattern = new Map(entries.map((entry) => [entry.pattern, entry]));
const shapes = new Set(entries.map((entry) => entry.sides.join()));

/** @type {(matrix: Matrix) => boolean} */
const hasListedShape = ({ sides }) => shapes.has([...sides].sort((a, b) => a - b).join());

/** @type {(entry: Entry, axes: number[]) => Child[][]} The formulas of the class, turned back. */
function ownFormulas(entry, axes) {
  if (entry.count) {
    return [["weight ", fixedCount({ ...entry, count: turnedWeight(entry.count, axes) })]];
  }
  return Object.entries({ ex: entry.ex_formulas, sat: entry.sat_formulas }).map(([name, known]) => {
    if (!known?.least) return [];
    const bounds = formulaBounds({
      ...known,
      lower_bound: known.lower_bound && turnedWeight(known.lower_bound, axes),
      upper_bound: known.upper_bound && turnedWeight(known.upper_bound, axes),
      least: turned(known.least, axes),
    });
    return [`${name} `, bounds];
  });
}

/** @type {(pattern: string, entry: Entry, axes: number[]) => Child[]} */
function relation(pattern, entry, axes) {
  if (pattern === entry.pattern) return [paragraph("This pattern stands for its class.")];
  const stand = code(entry.pattern);
  if (axes.every((axis, place) => axis === place)) {
    const rest = ". Weights and winners are the same; matrices, moves and laws are reflected.";
    return [paragraph("This is a reflection of ", stand, rest)];
  }
  const renamed = SIDE_NAMES.map((name, place) => `${name} as ${SIDE_NAMES[axes[place]]}`);
  const advice = element(
    "b",
    "",
    math(dimension === 2 ? "swap h and w" : `read ${renamed.join(", ")}`),
  );
  const own = ownFormulas(entry, axes).filter((parts) => parts.length > 0);
  return [
    paragraph(
      "This is ",
      stand,
      " turned. In the row below, ",
      advice,
      ", in sizes too; its matrices, moves and laws must be turned.",
    ),
    ...own.map((parts) => element("div", "own", "For ", code(pattern), " itself: ", ...parts)),
  ];
}

/** @type {(matrix: Matrix) => string} */
function whyAbsent(matrix) {
  if (matrix.sides.length !== dimension) {
    return `it has ${matrix.sides.length} dimensions, and these patterns have ${dimension}`;
  }
  if (hasListedShape(matrix) && hasEmptyLine(matrix)) return "it has an empty line";
  if (hasListedShape(matrix)) return "its class is not listed";
  return `no pattern here has its shape, ${matrix.sides.join("×")}`;
}

/** @type {(matrix: Matrix) => Finding} */
function findClass(matrix) {
  const pattern = inline(matrix);
  /** @type {(...lines: Child[]) => HTMLElement} */
  const notice = (...lines) => block(labelled(pattern), block(...lines));
  for (const { image, axes } of hasListedShape(matrix) ? images(matrix) : []) {
    const exact = byPattern.get(image);
    if (exact) return { found: [exact], exact, notice: notice(...relation(pattern, exact, axes)) };
  }
  const absent = paragraph(`This pattern is not in this atlas: ${whyAbsent(matrix)}. To ask:`);
  return { found: [], notice: notice(absent, copyable(`avoidsat fixed ${pattern}`)) };
}

/** @type {(text: string) => string} So that `2*h - 1` finds `2h − 1`. */
const bare = (text) => text.normalize("NFKC").replace(/[\s*]/g, "").replaceAll("−", "-");

/** @type {(entry: Entry) => string} */
function searchable(entry) {
  const answers = [entry, entry.ex_formulas, entry.sat_formulas];
  const texts = answers.flatMap((answer) => {
    const weights = [answer?.count, answer?.lower_bound, answer?.upper_bound];
    return [answer?.formula, answer?.law, ...weights.map((weight) => weight && expanded(weight))];
  });
  return bare(texts.join("§"));
}

/** @type {(text: string) => Finding} */
function findText(text) {
  const found = entries.filter((entry) => searchable(entry).includes(bare(text)));
  const outcome = found.length
    ? "These classes have that text in a formula or a law."
    : "That is not read as a pattern, and no formula or law has that text.";
  const hint = /^[1-9]{2,9}$/.test(text)
    ? `For the permutation, write perm:${text}.`
    : "Write a pattern as 101/010, perm:132, ones:2x2 or [[1,0],[0,1]], or paste its rows.";
  return { found, notice: block(paragraph(`${outcome} ${hint}`)) };
}

/** @type {(query: string) => Finding} */
export function search(query) {
  const text = query.trim();
  if (text === "") return { found: entries };
  try {
    const matrix = read(query);
    return matrix ? findClass(matrix) : findText(text);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const cause = `That is no pattern: ${error.message}. Try 101/010.`;
    return { found: [], notice: block(paragraph(cause)) };
  }
}
