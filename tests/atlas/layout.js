// Nothing is cut off or needs sideways scrolling, on any screen.

import assert from "node:assert/strict";
import { browse, census, NARROW, onDisk, WIDE, withRecords } from "./support.js";

const ATLASES = {
  "3×3": () => `${onDisk(withRecords())}#open=101/010,110/101,111/111/111`,
  "2×2×2": () => `${onDisk(census("--shape 2x2x2 --timeout 0"))}#open=11/11//11/11`,
};

/** Opens all that opens, and lists the elements that reach beyond the screen or their cell. */
function overflowing() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const beyond = (node) => {
    const [box, frame] = [node, node.parentNode.closest("section, td, html")].map((one) =>
      one.getBoundingClientRect(),
    );
    return box.width > 0 && (box.left < frame.left - 1 || box.right > frame.right + 1);
  };
  return [...document.querySelectorAll("body *")]
    .filter(beyond)
    .map((node) => node.outerHTML.slice(0, 99));
}

for (const [name, address] of Object.entries(ATLASES)) {
  browse(
    `the atlas of ${name} fits each screen`,
    async (page) => {
      await page.goto(address());
      assert.deepEqual(await page.evaluate(overflowing), []);
      for (const viewport of [{ width: 800, height: 800 }, WIDE]) {
        await page.setViewportSize(viewport);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.deepEqual(await page.evaluate(overflowing), [], `${viewport.width} px`);
      }
    },
    NARROW,
  );
}
