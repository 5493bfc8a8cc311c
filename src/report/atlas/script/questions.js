// The questions that this census asked. Each is a column of the table, and a part of an open row.

import { block } from "./dom.js";
import { ANY_BOARD, coversSquare, magnitude, times } from "./formula.js";
import { parse } from "./matrix.js";
import { dimension, sample } from "./records.js";
import {
  fixedCount,
  formulaBounds,
  gameRules,
  growth,
  isSuperlinear,
  onBoard,
  onStrip,
  orders,
  winnersOnStrip,
} from "./values.js";

/**
 * @typedef {import("./records.js").Answer} Answer
 * @typedef {import("./records.js").Entry} Entry
 */

/**
 * @typedef {object} Question
 * @property {string} id Names its column in the page's address.
 * @property {string} title
 * @property {string} [heading] Stands over its column, if the title is too long for that.
 * @property {boolean} [isNumber]
 * @property {(entry: Entry) => Answer} answer
 * @property {(pattern: string, answer: Answer) => string} ask The arguments that ask it again.
 * @property {(answer: Answer) => number[]} rank Sorts it, by the first number that differs.
 * @property {(answer: Answer, entry: Entry) => HTMLElement} value
 * @property {(answer: Answer, entry: Entry) => string | false} [turnedName] Stands before the value
 *   for a turned pattern, where that may differ.
 * @property {(answer: Answer, entry: Entry) => [id: string, title: string][]} [gaps] What it leaves
 *   open, where its verdict does not tell.
 */

/** @type {Answer} */
const UNASKED = { size: "all", verdict: "unknown", assumptions: [] };
/** What is unknown sorts after all that is known. */
const LAST = Number.MAX_VALUE;
/** An even side, beyond that from which any rule holds. */
const LONG_SIDE = 1000;
const VERDICTS = "fixed bounded exact decided not-fixed linear superlinear unknown".split(" ");

/** @type {(answer: Answer) => number} */
export const verdictRank = (answer) => VERDICTS.indexOf(answer.verdict);

/** @type {Question} */
const FIXED = {
  id: "weight",
  title: "Fixed count",
  heading: "Weight, or two that differ",
  answer: (entry) => entry,
  ask: (pattern) => `fixed ${pattern}`,
  rank: (answer) => [
    verdictRank(answer),
    answer.count ? magnitude(answer.count) : parse(answer.matrices?.[0] ?? "").cells.length,
  ],
  value: fixedCount,
  turnedName: ({ count }) => !!count && "weight",
};

/** @type {Question} */
const GROWTH = {
  id: "growth",
  title: "Growth of sat",
  answer: (entry) => entry.bounded ?? UNASKED,
  ask: (pattern) => `bounded ${pattern}`,
  rank: (answer) => [verdictRank(answer), answer.upper ?? LAST],
  value: growth,
};

/** @type {Question} */
const ORDERS = {
  id: "orders",
  title: "Growth of ex",
  answer: (entry) => entry.growth ?? UNASKED,
  ask: (pattern) => `growth ${pattern}`,
  rank: (answer) => [verdictRank(answer)],
  value: orders,
  gaps: ({ verdict, lower_order, upper_order }) =>
    verdict === "unknown" || (verdict !== "linear" && lower_order !== upper_order)
      ? [["orders", "The order of ex"]]
      : [],
};

/** @type {Question} */
const RULES = {
  id: "rules",
  title: "Rules of the game",
  heading: `Winner ${ANY_BOARD}`,
  answer: (entry) => entry.game_rules ?? UNASKED,
  ask: (pattern, answer) => `game ${pattern}${answer.length ? "" : " --method pairing"}`,
  rank: (answer) => [verdictRank(answer), -(answer.rules?.length ?? 0)],
  value: gameRules,
  turnedName: (_, { count }) => !count && "winner",
  gaps: ({ verdict, rules = [] }) => {
    if (verdict !== "unknown") return [];
    const isOpen = (/** @type {number} */ side) => !rules.some((rule) => coversSquare(rule, side));
    const parities = ["even", "odd"].filter((_, odd) => isOpen(LONG_SIDE + odd));
    const boards = parities.map((parity) => `${parity} ${dimension === 2 ? "squares" : "cubes"}`);
    return [...boards, "every board"].map((kind) => [kind.replace(" ", "-"), `Winner on ${kind}`]);
  },
};

/** @type {(name: "ex" | "sat") => Question} */
const formulaQuestion = (name) => ({
  id: name,
  title: `${name} on ${ANY_BOARD}`,
  heading: `${name} ${ANY_BOARD}`,
  answer: (entry) => entry[`${name}_formulas`] ?? UNASKED,
  ask: (pattern) => `${name} ${pattern}`,
  rank: (answer) => [
    verdictRank(answer),
    ...[answer.upper_bound, answer.lower_bound].map((bound) => (bound ? magnitude(bound) : LAST)),
  ],
  value: (answer, entry) =>
    name === "ex" && isSuperlinear(answer, entry) ? block("not linear") : formulaBounds(answer),
  turnedName: (_, { count }) => !count && name,
  gaps: (answer, entry) =>
    answer.verdict === "exact" || (name === "ex" && isSuperlinear(answer, entry))
      ? []
      : [[name, `A formula for ${name}`]],
});

/**
 * A question for each size under a key of the records.
 * @param {import("./records.js").ListKey} key
 * @param {string} command
 * @param {Pick<Question, "rank" | "value" | "isNumber">} kind
 * @returns {Question[]}
 */
function onSizes(key, command, kind) {
  const name = command === "game" ? "Winner" : command;
  return (sample?.[key] ?? []).map(({ size }, index) => ({
    id: `${command}-${size}`,
    title: `${name} on ${times(size)}`,
    heading: `${name} ${times(size)}`,
    answer: (entry) => entry[key]?.[index] ?? UNASKED,
    ask: (pattern) => `${command} ${pattern} --size ${size}`,
    turnedName: (turned) =>
      new Set(size.split("x")).size > 1 && `${name.toLowerCase()} on ${times(turned.size)}`,
    ...kind,
  }));
}

/** @type {(name: "ex" | "sat") => Question[]} */
const stripQuestions = (name) =>
  onSizes(`${name}_strips`, name, {
    rank: ({ slope, intercept }) => [slope ?? LAST, intercept ?? LAST],
    value: onStrip,
  });

/** @type {(command: "ex" | "sat" | "game") => Question[]} */
const boardQuestions = (command) =>
  onSizes(command, command, {
    isNumber: true,
    rank: ({ winner, lower }) => [winner ?? lower ?? LAST],
    value: onBoard,
  });

export const questions = [
  FIXED,
  formulaQuestion("ex"),
  formulaQuestion("sat"),
  ORDERS,
  GROWTH,
  RULES,
  ...stripQuestions("ex"),
  ...stripQuestions("sat"),
  ...onSizes("game_strips", "game", {
    rank: ({ cycle, from = 1 }) => [cycle?.length ?? LAST, cycle?.[from % cycle.length] ?? 0],
    value: winnersOnStrip,
  }),
  ...boardQuestions("ex"),
  ...boardQuestions("sat"),
  ...boardQuestions("game"),
].filter((question) => sample && question.answer(sample) !== UNASKED);
