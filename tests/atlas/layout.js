// Nothing is cut off or needs sideways scrolling, on any screen.

import assert from "node:assert/strict";
import {
  browse,
  census,
  find,
  isInView,
  NARROW,
  onDisk,
  opener,
  shown,
  WIDE,
  withRecords,
} from "./support.js";

const ATLASES = {
  "3×3": () => `${onDisk(withRecords())}#open=101/010,110/101,111/111/111`,
  "2×2×2": () => `${onDisk(census("--shape 2x2x2 --timeout 0"))}#open=11/11//11/11`,
};

/** Opens all that opens, and lists the elements that reach beyond the screen or their cell. */
async function overflowing() {
  for (const details of document.querySelectorAll("details")) {
    details.removeAttribute("name");
    details.open = true;
  }
  await new Promise((done) => setTimeout(done));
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

browse(
  "on a phone the result is on the first screen, and every control fits a finger",
  async (page) => {
    await page.goto(onDisk(withRecords()));
    assert(await isInView(opener(page, "1")));
    for (const [text, pattern] of [
      ["101/010", "101/010"],
      ["11/01/10", "110/101"],
    ]) {
      await find(page, text);
      assert(await isInView(opener(page, pattern)), text);
    }
    await opener(page, "110/101").click();
    await find(page, "");
    await page.getByText("Filter and sort").click();
    await page.getByLabel("Sort by").and(page.locator("select")).selectOption("Ones");
    await page.locator("#order").selectOption("descending");
    assert.equal((await shown(page))[0], "111/111/111");
    await page.evaluate(overflowing);
    const tooSmall = await page.$$eval("a, button, select, summary, textarea", (all) =>
      all
        .filter((one) => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
        .map((one) => one.outerHTML.slice(0, 99)),
    );
    assert.deepEqual(tooSmall, []);
  },
  NARROW,
);
