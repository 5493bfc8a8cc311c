// The menus that choose among the classes.

import { element } from "./dom.js";
import { times } from "./formula.js";
import { questions } from "./questions.js";
import { entries } from "./records.js";

/**
 * @typedef {import("./records.js").Entry} Entry
 * @typedef {[value: string, label: string]} Choice
 * @typedef {{ name: string, title: string, choices: (entry: Entry) => Choice[] }} Filter
 */

/** @type {(word?: string) => Choice[]} */
const worded = (word) => (word ? [[word, word.replace("-", " ")]] : []);

/** @type {(entry: Entry) => Choice[]} */
function winners({ game = [], game_rules }) {
  const onBoards = game.map(({ size, winner }) => {
    const label = `${times(size)}: ${winner ? `Player ${winner}` : "unknown"}`;
    return /** @type {Choice} */ ([`${size}-${winner ?? "unknown"}`, label]);
  });
  const byRule = [...new Set(game_rules?.rules?.map((rule) => rule.winner))].map(
    (winner) => /** @type {Choice} */ ([`rule-${winner}`, `some rule: Player ${winner}`]),
  );
  return [...onBoards, ...byRule];
}

/** @type {(entry: Entry) => Choice[]} */
const formulaVerdicts = (entry) =>
  Object.entries({ ex: entry.ex_formulas, sat: entry.sat_formulas }).flatMap(([name, answer]) =>
    worded(answer && `${name}-${answer.verdict}`),
  );

/** @type {(entry: Entry) => Choice[]} */
const unsettledOf = (entry) =>
  questions.flatMap(({ id, title, answer: answerOf, gaps }) => {
    const answer = answerOf(entry);
    if (gaps) return gaps(answer, entry);
    return answer.verdict === "unknown" ? [/** @type {Choice} */ ([id, title])] : [];
  });

/** @type {Filter[]} A class belongs to each of its choices. */
const FILTERS = [
  { name: "verdict", title: "Fixed count", choices: (entry) => worded(entry.verdict) },
  { name: "shape", title: "Shape", choices: ({ sides }) => [[sides.join("x"), sides.join("×")]] },
  { name: "formula", title: "Formula", choices: formulaVerdicts },
  { name: "growth", title: "Growth of sat", choices: (entry) => worded(entry.bounded?.verdict) },
  { name: "winner", title: "Winner", choices: winners },
  { name: "unsettled", title: "Open question", choices: unsettledOf },
];

/** @type {(filter: Filter) => HTMLSelectElement} */
function menu({ name, choices }) {
  /** @type {Map<string, { label: string, count: number }>} */
  const tally = new Map();
  for (const [value, label] of entries.flatMap(choices)) {
    tally.set(value, { label, count: (tally.get(value)?.count ?? 0) + 1 });
  }
  const options = [...tally]
    .sort(([, a], [, b]) => a.label.localeCompare(b.label, "en", { numeric: true }))
    .map(([value, { label, count }]) => new Option(`${label} (${count})`, value));
  return Object.assign(element("select", "", new Option("all", ""), ...options), { name });
}

/** Those about questions that were asked. */
export const filters = FILTERS.map((filter) => ({ ...filter, select: menu(filter) })).filter(
  ({ select }) => select.length > 1,
);

/** @type {(entry: Entry) => boolean} */
export const isChosen = (entry) =>
  filters.every(
    ({ choices, select }) =>
      !select.value || choices(entry).some(([value]) => value === select.value),
  );
