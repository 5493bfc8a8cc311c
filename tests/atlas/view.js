// Filters, order and open rows: by mouse and keyboard, and kept in the address.

import assert from "node:assert/strict";
import {
  browse,
  heading,
  isInView,
  NARROW,
  onDisk,
  opener,
  published,
  served,
  shown,
  WIDE,
  withRecords,
} from "./support.js";

const patternsWhere = (holds) => published.filter(holds).map((record) => record.patterns[0]);

const state = async (page) => ({
  rows: await shown(page),
  controls: await page.$$eval("header :is(select, textarea)", (all) =>
    all.map((control) => control.value),
  ),
  order: await page.$$eval("th", (all) => all.map((head) => head.ariaSort)),
  open: await page.locator("[aria-expanded=true] code").allTextContents(),
  details: await page.locator(".details").count(),
});

for (const [place, address] of Object.entries({ "a file": onDisk, "a server": served })) {
  browse(`the view survives a reload, a link and Back, from ${place}`, async (page) => {
    await page.goto(await address(withRecords()));
    await page.locator("#search").fill("2h + ");
    await page.locator("[name=verdict]").selectOption("fixed");
    await heading(page, "Ones").dblclick();
    await opener(page, "101/010").click();
    const before = await state(page);
    assert.deepEqual([before.open, before.order[1]], [["101/010"], "descending"]);
    assert(before.rows.length > 1 && before.rows.length < 22);

    await page.reload();
    assert.deepEqual(await state(page), before);
    const link = page.url();
    await page.goto("about:blank");
    await page.goBack();
    assert.deepEqual(await state(page), before);
    const other = await page.context().newPage();
    await other.goto(link);
    assert.deepEqual(await state(other), before);
  });
}

browse("an edited address is followed, and what is wrong in it is passed over", async (page) => {
  const address = onDisk(withRecords());
  await page.goto(address);
  const plain = await state(page);
  await page.goto(`${address}#shape=2x2`);
  await page.getByText("3 of 69 classes").waitFor();
  await page.goto(`${address}#verdict=maybe&sort=nothing&open=2/3,%&shown=-1`);
  await page.getByText("69 of 69 classes").waitFor();
  assert.deepEqual(await state(page), plain);
});

browse("Space and Enter open a row, which says so and stays open when sorted", async (page) => {
  await page.goto(onDisk(withRecords()));
  const announced = (expanded) =>
    page.getByRole("button", { name: "Details of 11/11", exact: true, expanded });
  await announced(false).press("Space");
  assert.equal(await announced(true).count(), 1);
  await heading(page, "Ones").press("Enter");
  const next = page.locator(".class:has([aria-expanded=true]) + .details");
  assert.match(await next.innerText(), /maximal 3×3 matrices can have 5 or 6 ones/);
  await announced(true).press("Enter");
  assert.equal(await page.locator(".details").count(), 0);
});

browse("every heading shows that it sorts, and a column sorts by its values", async (page) => {
  await page.goto(onDisk(withRecords()));
  const marks = () =>
    page.$$eval("th button", (all) => all.map((one) => getComputedStyle(one, "::after").content));
  assert((await marks()).every((mark, place) => mark.includes(place ? "↕" : "↑")));
  const values = published.map((record) => record.ex[1].lower).sort((a, b) => b - a);
  await heading(page, "ex 5×5").dblclick();
  const column = await page.locator("[data-column=ex-5x5]").allTextContents();
  assert.deepEqual(column.map(Number), values);
  assert.equal((await marks()).filter((mark) => mark.includes("↓")).length, 1);
  const orders = await page.$$eval("th button", (all) =>
    all.map((button) => {
      button.click();
      return button.parentNode.ariaSort;
    }),
  );
  assert.deepEqual([...new Set(orders)], ["ascending"]);
});

browse("each filter chooses just its classes", async (page) => {
  await page.goto(onDisk(withRecords()));
  for (const [name, value, holds] of [
    ["winner", "4x4-1", (record) => record.game[0].winner === 1],
    ["winner", "5x5-2", (record) => record.game[1].winner === 2],
    ["winner", "rule-1", (record) => record.game_rules.rules?.some((rule) => rule.winner === 1)],
    ["verdict", "not-fixed", (record) => record.verdict === "not-fixed"],
    ["formula", "sat-exact", (record) => record.sat_formulas.verdict === "exact"],
    ["growth", "bounded", (record) => record.bounded.verdict === "bounded"],
  ]) {
    await page.locator(`[name=${name}]`).selectOption(value);
    assert.deepEqual(await shown(page), patternsWhere(holds), value);
    await page.locator(`[name=${name}]`).selectOption("");
  }
});

browse("a long atlas is shown a part at a time, which a reload keeps", async (page) => {
  const records = Array.from({ length: 250 }, (_, index) => ({
    patterns: [(256 + index).toString(2)],
    verdict: "unknown",
    assumptions: [],
  }));
  await page.goto(onDisk(withRecords(records)));
  assert.equal((await shown(page)).length, 200);
  await page.getByText("Show more").press("Enter");
  const focus = page.locator(":focus");
  assert.equal(await focus.getAttribute("aria-label"), `Details of ${records[200].patterns}`);
  assert(await isInView(focus));
  await page.reload();
  assert.equal((await shown(page)).length, 250);
});

for (const viewport of [WIDE, NARROW]) {
  const at = (name, body) => browse(`${name}, at ${viewport.width} px`, body, viewport);

  at("an address shows its latest open row, and a row's link names it alone", async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const [address, row] = [onDisk(withRecords()), opener(page, "111/101/110")];
    await page.goto(address);
    await page.goto(`${address}#open=111/101/110`);
    await row.and(page.locator(":focus")).waitFor();
    assert(await isInView(row));
    await page.goto("about:blank");
    await page.goto(`${address}#open=11/11,111/101/110`);
    assert(await isInView(row));
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByText("Copied").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, `${address}#open=111/101/110`);
  });

  at("Enter goes to the one result, and the focus stays in view", async (page) => {
    await page.goto(onDisk(withRecords()));
    const focus = page.locator(":focus");
    await page.keyboard.press("Tab");
    await page.keyboard.type("11");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("01");
    await page.keyboard.press("Enter");
    assert.equal(await focus.getAttribute("aria-label"), "Details of 11/10");
    assert.equal(await focus.getAttribute("aria-expanded"), "true");
    assert(await isInView(focus));
    await page.locator("#search").fill("");
    await opener(page, "111/111/111").focus();
    for (const step of Array(30).keys()) {
      await page.keyboard.press("Shift+Tab");
      assert(await isInView(focus), `after ${step + 1} steps back`);
    }
  });
}
