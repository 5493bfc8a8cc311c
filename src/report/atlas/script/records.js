// The records of the census, as docs/census.md describes them, and what they have in common.

import { byId } from "./dom.js";
import { inline, parse, tabulate } from "./matrix.js";

/**
 * @typedef {{ coefficient: number, margins: number[] }[]} Weight A sum of products of the
 *   sides, each less its margin and at least 0.
 * @typedef {{ sides: { least: number, step: number }[], equal?: number[], winner: number }} Rule
 */

/**
 * @typedef {object} Answer
 * @property {string} size
 * @property {string} verdict
 * @property {string[]} assumptions
 * @property {string[]} [statement] Sentences in HTML.
 * @property {string} [certificate]
 * @property {string} [arguments]
 * @property {string[]} [matrices]
 * @property {string} [formula]
 * @property {string} [law]
 * @property {Weight} [count]
 * @property {number | null} [lower]
 * @property {number | null} [upper]
 * @property {Weight} [lower_bound]
 * @property {Weight} [upper_bound]
 * @property {number[]} [least]
 * @property {string | null} [lower_order]
 * @property {string} [upper_order]
 * @property {number} [slope]
 * @property {number} [intercept]
 * @property {number} [from]
 * @property {number} [winner]
 * @property {number[]} [winners]
 * @property {number[]} [cycle]
 * @property {Weight} [length]
 * @property {Rule[]} [rules]
 */

/**
 * @typedef {"ex_formulas" | "sat_formulas" | "bounded" | "growth" | "game_rules"} SingleKey
 * @typedef {"ex_strips" | "sat_strips" | "game_strips" | "ex" | "sat" | "game"} ListKey
 * @typedef {Answer & { patterns: string[] } & { [key in SingleKey]?: Answer } &
 *   { [key in ListKey]?: Answer[] }} Line
 * @typedef {Line & { index: number, pattern: string, sides: number[] }} Entry
 */

/** @type {Line[]} */
const lines = JSON.parse(byId("records").textContent ?? "");

/** @type {Entry[]} */
export const entries = lines.map((line, index) => {
  const [pattern] = line.patterns;
  return { ...line, index, pattern, sides: parse(pattern).sides };
});

/** Every class was asked the same questions, so one stands for all. */
export const sample = entries[0];
export const dimension = sample?.sides.length ?? 2;

const twos = Array(dimension).fill(2);
/** Ways to write a pattern of that dimension. */
export const EXAMPLES =
  dimension === 2
    ? ["101/010", "perm:132", "ones:2x2", "[[1,0],[0,1]]"]
    : [inline(tabulate(twos, (at) => new Set(at).size === 1)), `ones:${twos.join("x")}`];
