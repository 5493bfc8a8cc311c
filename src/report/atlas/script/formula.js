// Formulas in the sides of a board: multiplied out, and typeset.

import { element } from "./dom.js";
import { point, range, volume } from "./matrix.js";
import { dimension } from "./records.js";

/**
 * @typedef {import("./records.js").Answer} Answer
 * @typedef {import("./records.js").Weight} Weight
 * @typedef {import("./records.js").Rule} Rule
 */

export const SIDE_NAMES =
  dimension === 2 ? ["h", "w"] : range(dimension).map((axis) => `n${"₁₂₃₄₅₆₇₈"[axis]}`);
export const ANY_BOARD = SIDE_NAMES.join("×");

/** @type {(size: string) => string} */
export const times = (size) => size.replaceAll("x", "×");

/**
 * Sets a formula as mathematics: variables in italics, and line breaks only after a sign.
 * @type {(text: string) => HTMLElement}
 */
export function math(text) {
  const tied = text.replace(/ (?=[+−=≤≥])|(?<=≥) |(?<=\(0,) /g, "\u00a0");
  const parts = tied.split(/((?<![a-z])(?:hw|[hwn])(?![a-z]))/);
  const nodes = parts.map((part, index) => (index % 2 ? element("var", "", part) : part));
  return element("span", "math", ...nodes);
}

/**
 * Writes `2a − b + 1` from coefficients and the things that they multiply; an empty thing is 1.
 * @type {(terms: [number, string][]) => string}
 */
export function signedSum(terms) {
  const written = terms
    .filter(([coefficient]) => coefficient !== 0)
    .map(([coefficient, thing], index) => {
      const [size, signs] = [Math.abs(coefficient), index ? [" + ", " − "] : ["", "−"]];
      return signs[Number(coefficient < 0)] + (size === 1 && thing ? "" : size) + thing;
    });
  return written.join("") || "0";
}

/**
 * The coefficient of each product of sides, the longest products first.
 * @type {(weight: Weight) => [number, string][]}
 */
function monomials(weight) {
  const choices = SIDE_NAMES.map(() => 2);
  const subsets = range(volume(choices)).map((index) => point(choices, index).map((x) => !x));
  subsets.sort((a, b) => b.filter(Boolean).length - a.filter(Boolean).length);
  return subsets.map((chosen) => {
    const parts = weight.map(({ coefficient, margins }) =>
      margins.reduce((part, margin, axis) => (chosen[axis] ? part : -margin * part), coefficient),
    );
    const sum = parts.reduce((a, b) => a + b, 0);
    return [sum, SIDE_NAMES.filter((_, axis) => chosen[axis]).join("")];
  });
}

/** @type {(weight: Weight) => string} It holds once no side is below its margin. */
export const expanded = (weight) => signedSum(monomials(weight));

/** @type {(weight: Weight) => number} Orders formulas as their values on a large square. */
export const magnitude = (weight) =>
  weight.reduce((sum, term) => sum + term.coefficient * volume(term.margins.map((m) => 99 - m)), 0);

/**
 * The boards on which these formulas hold when multiplied out, or nothing if that is all of them.
 * @type {(weights: Weight[], least?: number[]) => string}
 */
export function sidesFrom(weights, least = []) {
  const needs = SIDE_NAMES.map((name, axis) => {
    const side = Math.max(least[axis] ?? 1, ...weights.flat().map((term) => term.margins[axis]));
    return side > 1 ? `${name} ≥ ${side}` : "";
  });
  return needs.filter(Boolean).join(", ");
}

/** @type {(rule: Rule) => string} The boards of a rule of the game, such as `h ≥ 3, w even`. */
export function kind({ sides, equal }) {
  const needs = sides.map(({ least, step }, axis) => {
    const [name, parity] = [SIDE_NAMES[axis], least % 2 ? "odd" : "even"];
    if (step === 0) return `${name} = ${least}`;
    if (step === 1) return least > 1 ? `${name} ≥ ${least}` : "";
    if (step === 2) return least > 2 ? `${name} ≥ ${least} ${parity}` : `${name} ${parity}`;
    return `${name} = ${range(3)
      .map((count) => `${least + count * step}, `)
      .join("")}…`;
  });
  const square = equal?.map((axis) => SIDE_NAMES[axis - 1]).join(" = ");
  const [first, second] = equal?.map((axis) => JSON.stringify(sides[axis - 1])) ?? [];
  const telling = needs.filter((_, axis) => axis + 1 !== equal?.[1] || first !== second);
  return [square, ...telling].filter(Boolean).join(", ") || `${ANY_BOARD} is any board`;
}

/** @type {(rule: Rule, side: number) => boolean} */
export const coversSquare = ({ sides }, side) =>
  sides.every(({ least, step }) => side === least || (side > least && (side - least) % step === 0));

/**
 * The sizes and formulas of an answer, for a pattern whose axis `axes[a]` is axis `a` of its own.
 * @type {(answer: Answer, axes: number[]) => Answer}
 */
export function turnedAnswer(answer, axes) {
  /** @type {<T>(sides: T[]) => T[]} */
  const turned = (sides) => sides.map((_, axis) => sides[axes.indexOf(axis)]);
  /** @type {(weight?: Weight) => Weight | undefined} */
  const formula = (weight) => weight?.map((term) => ({ ...term, margins: turned(term.margins) }));
  return {
    ...answer,
    size: answer.size === "all" ? "all" : turned(answer.size.split("x")).join("x"),
    count: formula(answer.count),
    lower_bound: formula(answer.lower_bound),
    upper_bound: formula(answer.upper_bound),
    least: answer.least && turned(answer.least),
    rules: answer.rules?.map(({ sides, equal, winner }) => ({
      sides: turned(sides),
      equal: equal?.map((axis) => axes[axis - 1] + 1).sort(),
      winner,
    })),
  };
}
