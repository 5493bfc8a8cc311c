// The questions that this census asked. Each is a column of the table, and a part of an open row.

import { ANY_BOARD, magnitude, times } from "./formula.js";
import { parse } from "./matrix.js";
import { sample } from "./records.js";
import {
  fixedCount,
  formulaBounds,
  gameRules,
  growth,
  onBoard,
  onStrip,
  orders,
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
 * @property {(answer: Answer) => HTMLElement} value
 */

/** @type {Answer} */
const UNASKED = { size: "all", verdict: "unknown", assumptions: [] };
/** What is unknown sorts after all that is known. */
const LAST = Number.MAX_VALUE;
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
  value: formulaBounds,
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
  ...boardQuestions("ex"),
  ...boardQuestions("sat"),
  ...boardQuestions("game"),
].filter((question) => sample && question.answer(sample) !== UNASKED);
