// An answer in full, as an open row shows it.

import { code, element, paragraph } from "./dom.js";
import { expanded, general, kind, math, sidesFrom, times } from "./formula.js";
import { linear, onBoard } from "./values.js";

/**
 * @typedef {import("./records.js").Answer} Answer
 * @typedef {import("./records.js").Weight} Weight
 * @typedef {import("./dom.js").Child} Child
 */

/** @type {(law?: string) => Child} */
const lawOf = (law) => law && element("p", "law", element("b", "", "Law "), code(law));

/** @type {(boards: string) => Child[]} */
const where = (boards) => (boards ? [" for ", math(boards), "."] : [" on every board."]);

/** @type {(count: Weight) => Child[]} */
export const countSentence = (count) => [
  "Every maximal matrix has weight ",
  math(expanded(count)),
  ...where(sidesFrom([count])),
];

/** @type {(answer: Answer) => Child[]} */
export function fixedAccount({ verdict, count, law, size, boards = [] }) {
  if (count) {
    const thin = sidesFrom([count]) !== "";
    return [
      paragraph(...countSentence(count)),
      thin && paragraph("On any board it is ", math(general(count)), "."),
      lawOf(law),
    ];
  }
  if (verdict === "not-fixed") {
    return [paragraph(`Not fixed: two maximal matrices on ${times(size)} differ in weight.`)];
  }
  const sizes = boards.map((board) => times(board.size)).join(", ");
  return [paragraph("Unknown.", sizes && ` The count is fixed on ${sizes}.`)];
}

/** @type {(name: string, answer: Answer) => Child[]} */
export function boundsSentence(name, { verdict, lower_bound: lower, upper_bound: upper, least }) {
  const known = [lower, upper].filter((bound) => bound !== undefined);
  if (known.length === 0) return [`No formula that bounds ${name} was found.`];
  const relation =
    verdict === "exact"
      ? `${name} = ${expanded(known[0])}`
      : [lower && expanded(lower), name, upper && expanded(upper)].filter(Boolean).join(" ≤ ");
  return [math(relation), ...where(sidesFrom(known, least))];
}

/** @type {(name: string, answer: Answer) => Child[]} */
export const formulaAccount = (name, answer) => [
  paragraph(...boundsSentence(name, answer)),
  answer.verdict === "unknown" && paragraph("The exact value is unknown."),
  lawOf(answer.law),
];

/** @type {(answer: Answer) => Child[]} */
export function growthAccount({ verdict, upper, reason }) {
  const bound = typeof upper === "number" ? `, by ${upper}` : "";
  const finding = verdict === "unknown" ? "Unknown." : `sat is ${verdict}${bound}.`;
  return [paragraph(finding, reason && ` ${reason}`)];
}

/** @type {(answer: Answer) => Child[]} */
export function rulesAccount({ verdict, length, rules = [], strategies = [] }) {
  const items = rules.map((rule, index) => {
    const strategy = strategies[index] ? `: ${strategies[index]}.` : ".";
    return element("li", "", `Player ${rule.winner} wins if `, math(kind(rule)), strategy);
  });
  const rest = rules.length > 0 ? "No rule was found for other boards." : "No rule was found.";
  return [
    length && paragraph("The count is fixed, so Player 1 wins exactly when it is odd."),
    items.length > 0 && element("ul", "", ...items),
    verdict === "unknown" && paragraph(rest),
  ];
}

/** @type {(name: string, answer: Answer) => Child[]} */
export function stripAccount(name, answer) {
  const { from, values = [] } = answer;
  if (from === undefined) return [paragraph("Unknown.")];
  const lengths = values.length > 1 ? `n = 1 to ${values.length}` : "n = 1";
  return [
    paragraph(math(`${name} = ${linear(answer)}`), " for ", math(`n ≥ ${from}`), "."),
    values.length > 0 && paragraph("For ", math(lengths), ` it is ${values.join(", ")}.`),
  ];
}

/** @type {(name: string, answer: Answer) => Child[]} */
export const boardAccount = (name, answer) => [
  paragraph(answer.verdict === "unknown" ? "Unknown: " : `${name} = `, onBoard(answer)),
];

/** @type {(answer: Answer) => Child[]} */
export const gameAccount = ({ winner, move, strategy }) => [
  paragraph(
    winner ? `Player ${winner} wins.` : "Unknown.",
    move && ` A winning move is (${move.join(", ")}).`,
    strategy && ` Strategy: ${strategy}.`,
  ),
];
