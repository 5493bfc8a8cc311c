// What an open row shows: each answer in full, with the way to its certificate.

import { byId, code, copyable, element, paragraph, small } from "./dom.js";
import { exhibit, lightestFirst } from "./figure.js";
import { questions } from "./questions.js";

/**
 * The page may have travelled without its folder, so this tells how to make the certificate.
 * @type {(command: string, folder: string) => HTMLElement}
 */
const certificate = (command, folder) =>
  element(
    "details",
    "certificate",
    element("summary", "", "Certificate"),
    paragraph(`${byId("program").textContent} checked it. To make and check it again:`),
    copyable(`avoidsat ${command} --cert ${folder}`),
    copyable(`avoidsat verify ${folder}`),
    small("In the folder that ", code("avoidsat census"), " wrote, the second is enough."),
  );

/** @type {(html: string) => HTMLElement} The program wrote it, and escaped all that is text. */
const sentence = (html) => Object.assign(paragraph(), { innerHTML: html });

/** @type {(entry: import("./records.js").Entry) => HTMLElement} */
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
      answer.certificate && certificate(ask(entry.pattern, answer), answer.certificate),
    );
  });
  return element("div", "sections", ...sections);
}
