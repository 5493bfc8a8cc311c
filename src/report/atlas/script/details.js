// What an open row shows: each answer in full, with the command that proves it.

import { code, copyable, element, paragraph, small } from "./dom.js";
import { exhibit, lightestFirst } from "./figure.js";
import { questions } from "./questions.js";

/**
 * @typedef {import("./records.js").Answer} Answer
 * @typedef {import("./records.js").Entry} Entry
 */

/**
 * The page may have travelled without its folder, so each command works in an empty one.
 * @type {(answer: Answer, entry: Entry, ask: string) => import("./dom.js").Child[]}
 */
function commands({ arguments: given, certificate, verdict }, entry, ask) {
  if (!certificate) return [small("To ask:"), copyable(`avoidsat ${ask}`)];
  if (!given) {
    return [
      small("In the folder of this census, this checks the certificate:"),
      copyable(`avoidsat verify ${certificate}`),
      small(
        "Its search cannot be repeated, so ",
        code(`avoidsat ${ask}`),
        " may say more or less.",
      ),
    ];
  }
  const count = entry.arguments ?? `fixed ${entry.pattern}`;
  const first = given.includes("--using") ? `avoidsat ${count} --cert ${entry.certificate}; ` : "";
  const purpose =
    verdict === "unknown" ? "This search ends with the same answer:" : "This proves it:";
  return [small(purpose), copyable(`${first}avoidsat ${given}`)];
}

/** @type {(html: string) => HTMLElement} The program wrote it, and escaped all that is text. */
const sentence = (html) => Object.assign(paragraph(), { innerHTML: html });

/** @type {(entry: Entry) => HTMLElement[]} */
export function details(entry) {
  const sections = questions.map(({ title, answer: answerOf, ask }) => {
    const answer = answerOf(entry);
    return element(
      "section",
      "",
      element("h2", "", title),
      ...(answer.statement ?? []).map(sentence),
      answer.law && element("p", "law", element("b", "", "Law "), code(answer.law)),
      ...lightestFirst(answer.matrices).map(exhibit),
      element("div", "commands", ...commands(answer, entry, ask(entry.pattern, answer))),
    );
  });
  const address = new URL(`#open=${entry.pattern}`, location.href);
  return [copyable(address.href, "Copy link"), element("div", "sections", ...sections)];
}
