// Reads what is typed or pasted as a pattern: the commonest forms of docs/notation.md. Each grammar
// accounts for every character, so the result is the one that the command gives, or a refusal.

import { range, tabulate, volume } from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Matrix} Matrix
 * @typedef {string | Nested[]} Nested
 */

const MOST_CELLS = 1 << 20;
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
  insist(/^(\d+( *, *\d+)*|[\d ]*)$/.test(list), "a permutation is a list, as in perm:2,3,1");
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

const ONE = /^([1xX×*•●■]|1\.0*|true|True|TRUE)$/;
const ZERO = /^([0.·⋅○□]|0\.0*|false|False|FALSE)$/;
const BLANKS = "its blanks could be zeros, so write the zeros";

/** @type {(field: string) => string} */
function entry(field) {
  insist(field !== "", BLANKS);
  insist(ONE.test(field) || ZERO.test(field), `${field.slice(0, 20)} is neither 0 nor 1`);
  return ONE.test(field) ? "1" : "0";
}

/**
 * A word is a row of symbols, unless it is a number such as `1.0`.
 * @type {(row: string) => string[]}
 */
function fields(row) {
  const separator = row.match(/[,;\t]/)?.[0];
  if (separator) return row.split(separator).map((field) => field.replace(/^ +| +$/g, ""));
  const words = row.trim().split(/ +/);
  return words.length > 1 || /^(0\.|\d\.0|[a-z]{4})/i.test(words[0]) ? words : [...words[0]];
}

/**
 * Refuses rows in which a line may be a ruler, or the place of a symbol may count.
 * @type {(lines: string[]) => string[][]}
 */
function readRows(lines) {
  const rows = lines.map(fields);
  const entries = rows.map((row) => row.map(entry));
  const spellings = [...new Set(rows.flat())].map(entry);
  insist(new Set(spellings).size === spellings.length, "it spells an entry in two ways");
  const layouts = lines.map((line) => line.match(/[,;\t]/)?.[0] ?? /\S +\S/.test(line));
  insist(new Set(layouts).size === 1, "its rows are not written alike");
  const gaps = new Set(lines[0].trim().match(/ +/g));
  const alike = new Set(lines.map((line) => line.trimEnd())).size === 1;
  insist(spellings.includes("0") || (alike && gaps.size <= 1), BLANKS);
  insist(gaps.size <= 1 || rows[0][0].length > 1, "its gaps could part two matrices");
  return entries;
}

/** @type {(typed: string, isPlain: boolean) => Nested} */
function readGrid(typed, isPlain) {
  const text = typed.replace(/^( *\n)+|(\n *)+$/g, "");
  const lines = text.split("\n");
  insist(!/\n\s*\n/.test(text), "a blank line could part two matrices");
  const inBrackets = lines.map((line) => line.match(/^ *\[([^[\];]+)\] *$/)?.[1]);
  if (inBrackets.every((row) => row !== undefined)) return readRows(inBrackets);
  const rows = readRows(lines);
  const counts = (/** @type {string[]} */ numbers) => /^0(,1)?$/.test(numbers.join());
  const cells = lines.map(fields);
  const header = rows.length > 1 && counts(cells[0]);
  const labels = rows[0].length > 1 && counts(cells.map((row) => row[0]));
  // pandas parts its entries, and ends each line that it parts by single spaces.
  const isByHand = /^[^\s,;]+( [^\s,;]+)+$/.test(typed) || /^[^\s,;]{2,}$/.test(lines[0].trim());
  insist(
    isPlain || isByHand || !(header || labels),
    `its first ${header ? "row" : "column"} could be the numbers that pandas writes; ` +
      "remove them, or put plain: before it if they are entries",
  );
  return rows;
}

/** @type {(text: string) => Nested} */
function slashed(text) {
  const depth = Math.max(...(text.match(/\/+/g) ?? []).map((run) => run.length));
  insist(depth < MOST_AXES, "it is too large for this page");
  const body = text.replace(/\/+$/, "");
  insist(body !== "", "it has no entries");
  const deepest = "/".repeat(depth);
  insist(body === text || !body.includes(deepest), "it ends in a stray /");
  /** @type {(part: string, slashes: number) => Nested} */
  const split = (part, slashes) =>
    slashes
      ? part.split("/".repeat(slashes)).map((inner) => split(inner, slashes - 1))
      : fields(part).map(entry);
  return split(body, depth);
}

/** @type {(text: string) => Nested} */
function bracketed(text) {
  const matlab = text.match(/^\[([^[\]]*[;\n][^[\]]*)\]$/)?.[1].trim();
  if (matlab) {
    insist(/[01]/.test(matlab), BLANKS);
    return readRows(matlab.split(/ *(?:;\s*|\n *)/));
  }
  /** @type {string[]} */
  const tokens = text.match(/[[\]{},]|[^[\]{},\s]+/g) ?? [];
  const hasCommas = tokens.includes(",");
  insist(!text.includes("\t") || hasCommas, BLANKS);
  // Without commas a row ends at the end of its line, and blanks could stand for zeros.
  insist(hasCommas || !/[^\s[\]] *\n\s*[^\s\]]/.test(text), "a row goes on in the next line");
  insist(hasCommas || /[0.F]/.test(text) || !/[^\s] {2}|\[ | \]|[^\s[\]1]/.test(text), BLANKS);
  /** @type {(depth: number) => Nested} */
  function item(depth) {
    const token = tokens.shift();
    insist(token !== undefined && !"]}".includes(token), "its brackets do not match");
    if (token !== "[" && token !== "{") return entry(token === "," ? "" : (token ?? ""));
    insist(depth < MOST_AXES, "it is too large for this page");
    const [items, closer] = [/** @type {Nested[]} */ ([]), token === "[" ? "]" : "}"];
    while (tokens[0] !== closer) {
      items.push(item(depth + 1));
      if (!hasCommas || tokens[0] === closer) continue;
      insist(tokens.length > 0, "its brackets do not match");
      insist(tokens.shift() === ",", "it has commas between some items only");
    }
    tokens.shift();
    return items;
  }
  const nested = item(0);
  insist(tokens.length === 0, "its brackets do not match");
  return nested;
}

const ROOM = /\\[ ,;:!]|[~\s]/g;
const OPENING = /^(?:\$\$?|\\\[|\\\()?\s*(?:[A-Za-z]\w*\s*=\s*)?(?:(?:\\left)?[([])?\s*$/;
const CLOSING = /^\s*(?:(?:\\right)?[)\]])?\s*[.,]?\s*(?:\$\$?|\\\]|\\\))?$/;

/** @type {(text: string) => Nested} */
function latex(text) {
  const parts = text.match(/^(.*?)\\begin\{([A-Za-z]*matrix|array)\}(.*?)\\end\{\2\}(.*)$/s);
  const [, before, name, inside, after] = parts ?? ["", "?", "", "", ""];
  insist(OPENING.test(before) && CLOSING.test(after), "it holds more than one plain matrix");
  const lines = (name === "array" ? inside.replace(/^\{[lcr|]+\}/, "") : inside).split("\\\\");
  if (lines.at(-1)?.trim() === "") lines.pop();
  const spelled = (/** @type {string} */ cell) =>
    cell.replace(ROOM, " ").trim().replace("\\bullet", "•").replace("\\cdot", "·");
  const rows = lines.map((line) => line.split("&").map(spelled));
  insist(name !== "array" || !/^,[01]/.test(`${rows[0]}`), "its first row could be a header");
  // Rows may end early, unless zeros are written out.
  const width = rows.flat().includes("0") ? 0 : Math.max(...rows.map((row) => row.length));
  const padded = (/** @type {string[]} */ row) => range(Math.max(width, row.length));
  return rows.map((row) => padded(row).map((column) => entry(row[column] || "0")));
}

/** @type {(text: string, isPlain: boolean) => Nested | null} */
function nestedIn(text, isPlain) {
  const line = text.trim();
  if (line.includes("\\begin")) return latex(line);
  const [, call, list] =
    line
      .replace(/^[A-Za-z]\w* *= *|;$/g, "")
      .match(/^((?:np\.|numpy\.|sympy\.)?(?:array|[Mm]atrix)\()?([[{].*[\]}])\)?$/s) ?? [];
  if (list && Boolean(call) === /\);?$/.test(line) && !/^\[[^[\]]*\]\s*\n/.test(list)) {
    insist(!call || /^.\s*[[{]/.test(list), "it could be a row or a column");
    return bracketed(list);
  }
  if (!/^[01xX×*•●■.·⋅○□/[\]\s,;]+$/.test(line.replace(/true|false/gi, "1"))) return null;
  insist(!/^\]|^\[[^\]]*$|\[.*\[/.test(line), "its brackets do not match");
  if (line.includes("\n")) return readGrid(text, isPlain);
  if (line.includes("/")) {
    insist(!/[\s;]/.test(line), "it mixes slashes with other separators");
    return slashed(line);
  }
  const rows = line.split(/ *; */);
  const isRow = (/** @type {string} */ row) => /^[^\s,]+((, ?| )[^\s,]+)+$/.test(row);
  return rows.length > 1 && rows.every(isRow) ? slashed(rows.join("/")) : readGrid(text, isPlain);
}

/**
 * The pattern, or `null` if the text is not meant as one. Blanks at its start may count.
 * @param {string} typed
 * @returns {Matrix | null}
 * @throws {Unreadable}
 */
export function read(typed) {
  const text = typed.replace(/^plain:/, "").replace(/\r\n?/g, "\n");
  const name = text.trim().match(/^(perm|ones|identity):(.*)$/s);
  if (name) return named(name[1], name[2]);
  insist(text.length <= 4 * MOST_CELLS, "it is too large for this page");
  const nested = nestedIn(text, typed.startsWith("plain:"));
  if (nested === null) return null;
  const { sides, cells } = flatten(nested);
  insist(cells.includes("1"), "it has no 1");
  return { sides: withinLimits(sides.length === 1 ? [1, ...sides] : sides), cells };
}
