// Reads what is typed or pasted as a pattern. These are the commonest forms of docs/notation.md.

import { range, tabulate, volume } from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Matrix} Matrix
 * @typedef {string | Nested[]} Nested
 */

const MOST_CELLS = 4096;
const MOST_AXES = 8;

/** The text is meant as a pattern, but is none. */
export class Unreadable extends Error {}

/** @type {(holds: boolean, cause: string) => void} */
function insist(holds, cause) {
  if (!holds) throw new Unreadable(cause);
}

/** @type {(sides: number[]) => number[]} */
function withinLimits(sides) {
  insist(volume(sides) > 0, "it has no entries");
  insist(sides.length <= MOST_AXES && volume(sides) <= MOST_CELLS, "it is too large for this page");
  return sides;
}

/** @type {(word: string) => Matrix} */
function permutation(word) {
  const list = word.replace(/^[[{](.*)[\]}]$/, "$1").trim();
  const columns = list.split(/[ ,]/.test(list) ? /[ ,]+/ : "").map(Number);
  const sides = withinLimits([columns.length, columns.length]);
  const isWhole = range(columns.length).every((column) => columns.includes(column + 1));
  insist(isWhole, "a permutation lists each of 1 to k once, as in perm:132");
  return tabulate(sides, ([row, column]) => columns[row] === column + 1);
}

/** @type {(name: string, argument: string) => Matrix} */
function named(name, argument) {
  if (name === "perm") return permutation(argument);
  insist(/^\d+([x×]\d+)*$/i.test(argument), `it needs a size, as in ${name}:2x2`);
  const given = argument.split(/[x×]/i).map(Number);
  const sides = withinLimits(given.length === 1 ? [given[0], given[0]] : given);
  if (name === "ones") return tabulate(sides, () => true);
  insist(new Set(sides).size === 1, "an identity has equal sides");
  return tabulate(sides, (at) => new Set(at).size === 1);
}

/** @type {(nested: Nested) => Matrix} */
function flatten(nested) {
  if (typeof nested === "string") return { sides: [], cells: nested };
  const parts = nested.map(flatten);
  insist(parts.length > 0, "it has an empty row");
  const shapes = new Set(parts.map((part) => part.sides.join()));
  insist(shapes.size === 1, "its rows or layers differ in length");
  const cells = parts.map((part) => part.cells).join("");
  return { sides: [parts.length, ...parts[0].sides], cells };
}

/** @type {(text: string) => Nested} */
function bracketed(text) {
  /** @type {Nested[][]} */
  const open = [[]];
  for (const symbol of text.replace(/[^01[\]]/g, "")) {
    if (symbol === "[") open.push([]);
    else {
      const item = symbol === "]" ? (open.pop() ?? []) : symbol;
      insist(open.length > 0, "its brackets do not match");
      open[open.length - 1].push(item);
    }
    insist(open.length <= MOST_AXES + 1, "it is too large for this page");
  }
  insist(open.length === 1, "its brackets do not match");
  return open[0].length === 1 ? open[0][0] : open[0];
}

/** @type {(text: string) => Nested} */
function slashed(text) {
  // On a single line, spaces part rows such as `101 010`, but entries such as `1 0 1`.
  const rows = /^[01]{2,}([ ,]+[01]{2,})+$/.test(text) ? text.replace(/[ ,]+/g, "/") : text;
  const joined = rows.replace(/[\s;]*(\/+)\s*|[;\n][\s;]*/g, (_, slashes) => slashes ?? "/");
  const compact = joined.replace(/[^01/]/g, "");
  const depth = Math.max(1, ...(compact.match(/\/+/g) ?? []).map((run) => run.length));
  insist(depth < MOST_AXES, "it is too large for this page");
  /** @type {(part: string, slashes: number) => Nested} */
  const split = (part, slashes) =>
    slashes ? part.split("/".repeat(slashes)).map((inner) => split(inner, slashes - 1)) : [...part];
  insist(/[01]/.test(compact), "it has no entries");
  return split(compact.replace(/\/+$/, ""), depth);
}

/**
 * Takes off what only makes or shows a matrix, and spells its entries as 0 and 1.
 * @type {(text: string) => string}
 */
const plain = (text) =>
  text
    .replace(/^(?:np\.|numpy\.|sympy\.)?(?:array|matrix)\((.*)\)$/is, "$1")
    .replace(/^\\begin\{\w*matrix\}(.*)\\end\{\w*matrix\}$/s, "$1")
    .replaceAll("\\\\", ";")
    .replace(/^\[([^[\]]*[;\n][^[\]]*)\]$/, "$1")
    .replace(/\b([01])\.0?(?=[\s,\]]|$)/g, (all, digit) => (text.includes("[") ? digit : all))
    .replace(/\\bullet|[x•●■]/g, "1")
    .replace(/\\cdot|[.·○□]/g, "0")
    .replaceAll("{", "[")
    .replaceAll("}", "]")
    .trim();

/**
 * The pattern, or `null` if the text is not meant as one.
 * @param {string} text
 * @returns {Matrix | null}
 * @throws {Unreadable}
 */
export function read(text) {
  const name = text.match(/^(perm|ones|identity):\s*(.*)$/s);
  if (name) return named(name[1], name[2]);
  const spelled = plain(text);
  if (!/^[01/[\]\s,;&]+$/.test(spelled)) return null;
  insist(spelled.length <= 4 * MOST_CELLS, "it is too large for this page");
  const hasBrackets = /[[\]]/.test(spelled);
  insist(!(hasBrackets && /[/;]/.test(spelled)), "it mixes brackets with other separators");
  const { sides, cells } = flatten(hasBrackets ? bracketed(spelled) : slashed(spelled));
  insist(cells.includes("1"), "it has no 1");
  return { sides: withinLimits(sides.length === 1 ? [1, ...sides] : sides), cells };
}
