// The key explains only what this census shows, in its own dimension.

import { byId, isRoomy } from "./dom.js";
import { compass } from "./figure.js";
import { ANY_BOARD, math } from "./formula.js";
import { dimension, entries, sample } from "./records.js";

/** @type {() => void} Removes each element whose `data-if` names something that is not shown. */
export function makeKey() {
  const hasLaws = entries.some(
    (entry) => entry.law ?? entry.ex_formulas?.law ?? entry.sat_formulas?.law,
  );
  /** @type {Record<string, unknown>} */
  const shows = {
    plane: dimension === 2,
    space: dimension > 2,
    laws: hasLaws,
    weights:
      sample?.ex ?? sample?.sat ?? sample?.ex_strips ?? sample?.ex_formulas ?? sample?.bounded,
    formulas: sample?.ex_formulas ?? sample?.sat_formulas,
    strips: sample?.ex_strips ?? sample?.game_strips,
    growth: sample?.bounded,
    orders: sample?.growth,
    game: sample?.game ?? sample?.game_rules ?? sample?.game_strips,
  };
  for (const part of document.querySelectorAll("[data-if]")) {
    if (!shows[part.getAttribute("data-if") ?? ""]) part.remove();
  }
  byId("any-board").append(math(ANY_BOARD));
  byId("compass").append(compass());
  // The layers of a drawing mean nothing without the key.
  byId("key").toggleAttribute("open", dimension > 2 && isRoomy());
}
