// An answer in a few words or symbols, as a cell of the table shows it.

import { block, element, small } from "./dom.js";
import { CELL, draw, lightestFirst } from "./figure.js";
import { expanded, kind, math, sidesFrom, signedSum, times } from "./formula.js";
import { weight } from "./matrix.js";

/** @typedef {import("./records.js").Answer} Answer */

/** @type {(word: string) => HTMLElement} */
export const verdict = (word) => element("span", `verdict ${word}`, word.replace("-", " "));

/** @type {(text?: string) => HTMLElement} */
const unsettled = (text = "?") => element("span", "unknown", text);

/** @type {(boards: string) => HTMLElement | false} */
const proviso = (boards) => boards !== "" && small(math(boards));

/** @type {(answer: Answer) => HTMLElement} The weight of every maximal matrix, or two weights. */
export function fixedCount({ verdict: word, count, matrices, size }) {
  if (count) return block(math(expanded(count)), proviso(sidesFrom([count])));
  if (word !== "not-fixed") return unsettled();
  const pair = lightestFirst(matrices);
  return block(
    element("div", "pair", ...pair.map((matrix) => draw(matrix, CELL.tiny))),
    small(`${pair.map(weight).join(" and ")} on ${times(size)}`),
  );
}

/** @type {(formulas: Answer, entry: import("./records.js").Entry) => boolean} */
export const isSuperlinear = (formulas, { growth }) =>
  Boolean(formulas.lower_order) || growth?.verdict === "superlinear";

/** @type {(answer: Answer) => HTMLElement} The formula for ex or sat, or its bounds. */
export function formulaBounds({ verdict: word, lower_bound: lower, upper_bound: upper, least }) {
  const known = [lower, upper].filter((bound) => bound !== undefined);
  if (known.length === 0) return unsettled();
  const boards = proviso(sidesFrom(known, least));
  if (word === "exact") return block(math(expanded(known[0])), boards);
  const from = lower && element("div", "unknown", math(`≥ ${expanded(lower)}`));
  return block(from, upper && element("div", "unknown", math(`≤ ${expanded(upper)}`)), boards);
}

/** @type {(answer: Answer) => HTMLElement} */
export const growth = ({ verdict: word, upper }) =>
  block(verdict(word), typeof upper === "number" && small(`at most ${upper}`));

/** @type {(answer: Answer) => HTMLElement} */
export const orders = ({ verdict: word, lower_order: lower, upper_order: upper }) =>
  block(
    verdict(word),
    word !== "linear" && !!upper && small(lower === upper ? upper : `${lower ?? 0} to ${upper}`),
  );

/** @type {(answer: Answer) => HTMLElement} */
export function gameRules({ length, rules = [] }) {
  if (length) return block("1 iff weight is odd");
  if (rules.length === 0) return unsettled();
  return block(...rules.map((rule) => block(`${rule.winner} if `, math(kind(rule)))));
}

/** @type {(answer: Answer) => string} */
const linear = ({ slope = 0, intercept = 0 }) =>
  signedSum([
    [slope, "n"],
    [intercept, ""],
  ]);

/** @type {(answer: Answer) => HTMLElement} */
export function onStrip(answer) {
  if (answer.from === undefined) return unsettled();
  return block(math(linear(answer)), proviso(answer.from > 1 ? `n ≥ ${answer.from}` : ""));
}

/** @type {(answer: Answer) => HTMLElement} */
export function winnersOnStrip({ winners = [], from = 1, cycle }) {
  if (!cycle)
    return block(unsettled(), winners.length > 0 && small(`for n\u00a0>\u00a0${winners.length}`));
  const parity = (cycle[0] + from) % 2 ? "even" : "odd";
  const short = [[`${cycle}`], ["1 iff ", math(`n ${parity}`)]][cycle.length - 1];
  const rule = element("span", "", ...(short ?? [`${cycle.join(", ")} in turn`]));
  return block(rule, proviso(from > 1 ? `n ≥ ${from}` : ""));
}

/** @type {(answer: Answer) => HTMLElement} */
export function onBoard({ verdict: word, winner, lower, upper }) {
  if (word !== "unknown") return element("span", "", String(winner ?? lower));
  const isRange = typeof lower === "number" && typeof upper === "number";
  return unsettled(isRange ? `${lower}–${upper}` : "?");
}
