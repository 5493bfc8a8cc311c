// Finds the class of a pattern, or the classes whose formulas hold some text, and says what it did.

import { characterise } from "./blocks.js";
import { block, code, copyable, element, paragraph, small } from "./dom.js";
import { labelled } from "./figure.js";
import { expanded, math, SIDE_NAMES, sidesFrom, turnedAnswer } from "./formula.js";
import { hasEmptyLine, images, inline } from "./matrix.js";
import { questions } from "./questions.js";
import { read, Unreadable } from "./reading.js";
import { dimension, EXAMPLES, entries } from "./records.js";

/**
 * @typedef {import("./records.js").Entry} Entry
 * @typedef {import("./matrix.js").Matrix} Matrix
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{ found: Entry[], exact?: Entry, notice?: HTMLElement }} Finding
 */

/** The command takes no pattern with more cells, or a greater sum of sides. */
const [PATTERN_CELLS, PATTERN_LINES] = [4096, 128];

/** @type {Record<string, string>} What the command does for a pattern with each verdict. */
const PURPOSES = {
  fixed: "This proves it:",
  "not-fixed": "To certify that by a counterexample:",
  unknown: "To ask:",
};

const byPattern = new Map(entries.map((entry) => [entry.pattern, entry]));
const shapes = new Set(entries.map((entry) => entry.sides.join()));

/** @type {(matrix: Matrix) => boolean} */
const hasListedShape = ({ sides }) => shapes.has([...sides].sort((a, b) => a - b).join());

/** @type {(matrix: Matrix) => boolean} */
const isWithinCommand = ({ sides, cells }) =>
  cells.length <= PATTERN_CELLS && sides.reduce((sum, side) => sum + side) <= PATTERN_LINES;

/** @type {(entry: Entry, axes: number[]) => Child[]} The answers of the class, turned back. */
const ownAnswers = (entry, axes) =>
  questions.map(({ answer, value, turnedName }) => {
    const own = turnedAnswer(answer(entry), axes);
    const name = turnedName?.(own, entry);
    return name && block(small(name), value(own, entry));
  });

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
  const own = ownAnswers(entry, axes).filter(Boolean);
  return [
    paragraph(
      "This is ",
      stand,
      " turned. In the row below, ",
      advice,
      ", and turn the matrices, moves and laws.",
      ...(own.length > 0 ? [" For ", code(pattern), " itself:"] : []),
    ),
    element("div", "own", ...own),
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

/** @type {(pattern: string, sides: number[]) => { verdict: string, said: HTMLElement }} */
function byTheorem(pattern, sides) {
  const { verdict, reason } = characterise(pattern);
  const lead = { fixed: "Fixed count", "not-fixed": "No fixed count" };
  const said = element("p", "theorem", element("b", verdict, lead[verdict]), `: ${reason}.`);
  if (verdict === "fixed") {
    const zeros = { coefficient: -1, margins: sides.map((side) => side - 1) };
    const count = [{ coefficient: 1, margins: [0, 0] }, zeros];
    const from = sidesFrom([count]);
    said.append(" The weight is ", math(expanded(count) + (from && ` for ${from}`)), ".");
  }
  return { verdict, said };
}

/** @type {(matrix: Matrix) => Finding} */
function findClass(matrix) {
  const [pattern, isAskable] = [inline(matrix), isWithinCommand(matrix)];
  const theorem =
    matrix.sides.length === 2 && dimension === 2 ? byTheorem(pattern, matrix.sides) : null;
  /** @type {(...lines: Child[]) => HTMLElement} */
  const notice = (...lines) => block(isAskable && labelled(pattern), block(...lines));
  for (const { image, axes } of hasListedShape(matrix) ? images(matrix) : []) {
    const exact = byPattern.get(image);
    if (!exact) continue;
    return {
      found: [exact],
      exact,
      notice: notice(theorem?.said, ...relation(pattern, exact, axes)),
    };
  }
  const verdict = theorem?.verdict ?? "unknown";
  const method = verdict === "fixed" ? " --method structure" : "";
  const command = isAskable
    ? [small(PURPOSES[verdict]), copyable(`avoidsat fixed ${pattern}${method}`)]
    : [
        small(
          `It is too large for the command, which takes ${PATTERN_CELLS} cells and ${PATTERN_LINES} lines.`,
        ),
      ];
  const absent = paragraph(`This pattern is not in this atlas: ${whyAbsent(matrix)}.`);
  return { found: [], notice: notice(absent, theorem?.said, ...command) };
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
  const hint =
    dimension === 2 && /^[1-9]{2,9}$/.test(text)
      ? `For the permutation, write perm:${text}.`
      : `Write a pattern as ${EXAMPLES.join(" or ")}, or paste it.`;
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
    const cause = `That is no pattern: ${error.message}. Try ${EXAMPLES[0]}.`;
    return { found: [], notice: block(paragraph(cause)) };
  }
}
