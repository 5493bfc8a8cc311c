// The characterisation of fixed count, as lean/Avoidsat/Characterisation.lean and
// Necessity/Gaps.lean define it.

import { range } from "./matrix.js";

/** @typedef {string[]} Rows A pattern in two dimensions. */

const GALLERY_SIDE = 5;

/** @type {(rows: Rows) => Rows} */
const mirror = (rows) => rows.map((row) => [...row].reverse().join(""));
/** @type {(rows: Rows) => Rows} */
const halfTurn = (rows) => mirror(rows).reverse();
/** @type {(rows: Rows) => Rows} */
const transpose = (rows) => [...rows[0]].map((_, at) => rows.map((row) => row[at]).join(""));
/** @type {(rows: Rows) => Rows[]} */
const turns = (rows) =>
  [rows, transpose(rows)]
    .flatMap((one) => [one, mirror(one)])
    .flatMap((one) => [one, halfTurn(one)]);

/** @type {(row: string) => boolean} */
const hasOne = (row) => row.includes("1");

/** @type {(rows: Rows) => Rows} Without its outer empty lines, which change nothing. */
function trimmed(rows) {
  /** @type {(lines: Rows) => Rows} */
  const trim = (lines) =>
    lines.slice(lines.findIndex(hasOne), lines.map(hasOne).lastIndexOf(true) + 1);
  return transpose(trim(transpose(trim(rows))));
}

/** @type {(rows: Rows) => string | false} The kind of a spine whose long line is a row. */
function upright(rows) {
  const [text, [top, long, bottom = top]] = [rows.join("/"), rows];
  if (/^(1[01]*|0*10*\/1+(\/0*10*)?)$/.test(text)) return "plain";
  if (/^110*\/01+(\/0+10*)?$/.test(text)) return "bent";
  const hasHole = /^0*10*\/(?!0\b)1*01*(\/[01]+)?$/.test(text);
  return hasHole && top.indexOf("1") === long.indexOf("0") && bottom === top && "holed";
}

/** @type {(rows: Rows) => string | false | undefined} */
const spine = (rows) =>
  Math.min(rows.length, rows[0].length) <= 3 && turns(rows).map(upright).find(Boolean);

/** @type {(side: number) => Rows} */
const decreasing = (side) =>
  range(side).map((row) => "1".padStart(side - row, "0").padEnd(side, "0"));

/** @type {(rows: Rows) => boolean} */
function mayBeFirst(rows) {
  const isHook = [rows, transpose(rows)].some((one) => /^0+1\/1+0$/.test(one.join("/")));
  const endsInOne = rows[rows.length - 1].endsWith("1");
  return isHook || `${rows}` === `${decreasing(rows.length)}` || (endsInOne && !!spine(rows));
}

/** @type {(rows: Rows) => boolean} */
const mayBeInner = (rows) => /^1(.*1)?$/.test(rows.join("")) && !!spine(rows);

/** @type {(rows: Rows) => Rows[]} The smallest blocks of which it is the direct sum. */
function blocksOf(rows) {
  const [blocks, starts] = [/** @type {Rows[]} */ ([]), rows.map((row) => row.indexOf("1"))];
  let [top, right] = [0, 0];
  for (const [index, row] of rows.entries()) {
    right = Math.max(right, row.lastIndexOf("1") + 1);
    const goesOn = starts.some((start, other) => other > index && start >= 0 && start < right);
    if (goesOn || !hasOne(row)) continue;
    blocks.push(trimmed(rows.slice(top, index + 1)));
    top = index + 1;
  }
  return blocks;
}

/** @type {(rows: Rows) => string | undefined} How the theorem builds it. It is trimmed. */
function construction(rows) {
  const kind = spine(rows);
  if (kind) return `a ${kind} spine`;
  for (const image of [rows, mirror(rows)]) {
    const [first, ...inner] = blocksOf(image);
    const last = inner.pop();
    if (last && mayBeFirst(first) && inner.every(mayBeInner) && mayBeFirst(halfTurn(last))) {
      const sum = `a direct sum of ${inner.length + 2} fitting blocks`;
      return image === rows ? sum : `the mirror image of ${sum}`;
    }
  }
}

/**
 * Whether the pattern has fixed count, and why.
 * @type {(pattern: string) => { verdict: "fixed" | "not-fixed", reason: string }}
 */
export function characterise(pattern) {
  const rows = trimmed(pattern.split("/"));
  const built = construction(rows);
  const apart = rows.join("/") === pattern ? "" : "apart from its outer empty lines, ";
  const reason = `${apart}it is ${built ?? "neither a spine nor a direct sum of fitting blocks"}`;
  return { verdict: built ? "fixed" : "not-fixed", reason };
}

/** @type {() => Rows[]} Every spine and decreasing identity that fits the gallery. */
function smallBlocks() {
  const uprights = range(GALLERY_SIDE).flatMap((less) => {
    const [single, full] = [decreasing(less + 1), "1".repeat(less + 1)];
    const longs = [full, ...single.map((row) => row.replace(/./g, (x) => String(1 - Number(x))))];
    const tops = [...single, "11".padEnd(less + 1, "0")].filter((row) => row.length === less + 1);
    const pairs = tops.flatMap((top) => longs.map((long) => [top, long]));
    return [[full], ...pairs, ...pairs.flatMap((pair) => single.map((row) => [...pair, row]))];
  });
  const identities = range(GALLERY_SIDE).map((less) => decreasing(less + 1));
  const blocks = [...uprights.filter(upright).flatMap(turns), ...identities];
  return [...new Map(blocks.map((rows) => [`${rows}`, rows])).values()];
}

/** @type {() => string[]} The theorem's classes up to 5×5, as a census names and orders them. */
export function gallery() {
  const blocks = smallBlocks();
  /** @type {(rows: Rows) => Rows[]} It, and its sums with further blocks. */
  const sums = (rows) => {
    const width = rows[0].length;
    /** @type {(next: Rows) => boolean} */
    const fits = (next) =>
      Math.max(rows.length + next.length, width + next[0].length) <= GALLERY_SIDE;
    const longer = blocks
      .filter(fits)
      .map((next) => [
        ...rows.map((row) => row + "0".repeat(next[0].length)),
        ...next.map((row) => "0".repeat(width) + row),
      ]);
    return [rows, ...longer.flatMap(sums)];
  };
  const standing = blocks
    .flatMap(sums)
    .filter(construction)
    .map((rows) => {
      const wide = turns(rows).filter((image) => image.length <= image[0].length);
      return wide.map((image) => image.join("/")).sort()[wide.length - 1];
    });
  /** @type {(pattern: string) => string} */
  const place = (pattern) => {
    const rows = pattern.split("/");
    return [rows.length, rows[0].length, pattern.split("1").length, pattern].join();
  };
  const order = new Intl.Collator("en", { numeric: true });
  return [...new Set(standing)].sort((a, b) => order.compare(place(a), place(b)));
}
