// What the table and its open rows say.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  browse,
  cell,
  census,
  find,
  onDisk,
  opener,
  published,
  repository,
  section,
  shown,
  textOf,
  withRecords,
} from "./support.js";

/** ex, sat and the winner on small boards, by brute force. */
const reference = readFileSync(repository("tests/data/census.csv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(","));

const EVEN = readFileSync(repository("proofs/game/even-squares.csv"), "utf8");

/** The value of a formula as the page shows it, such as `2h + w − 2`. */
function evaluate(formula, sides) {
  const terms = formula.replace(/\s/g, "").match(/[+−]?[^+−]+/g);
  return terms.reduce((sum, term) => {
    const [, sign, number, names] = term.match(/^([+−]?)(\d*)([hwn]*)$/);
    const size = [...names].reduce((product, name) => product * sides[name], Number(number || 1));
    return sign === "−" ? sum - size : sum + size;
  }, 0);
}

/** Whether a board is of a kind such as `h ≥ 3 odd, w = 1`. */
const meets = (kind, sides) =>
  kind.split(",").every((need) => {
    if (/^$|any board/.test(need)) return true;
    const [, name, sign, other, parity] = need
      .replace(/\s/g, "")
      .match(/^([hwn])(?:([=≥])(\d+|w))?(odd|even)?$/);
    const [side, bound] = [sides[name], sides[other] ?? Number(other)];
    const compares = { "=": side === bound, "≥": side >= bound }[sign] ?? true;
    return compares && (!parity || side % 2 === Number(parity === "odd"));
  });

browse("every formula, strip and rule in the table agrees with brute force", async (page) => {
  await page.goto(onDisk(withRecords()));
  const rows = await page.$$eval(".class", (all) =>
    all.map((row) =>
      [...row.cells].map((one) => ({
        column: one.dataset.column,
        proviso: one.querySelector("small .math")?.textContent ?? "",
        lines: [...one.querySelectorAll("div > .math")].map((formula) => ({
          text: formula.textContent,
          before: formula.previousSibling?.textContent,
        })),
      })),
    ),
  );
  const compared = new Set();
  for (const [pattern, size, counts, winner] of reference) {
    const [h, w] = size.split("x").map(Number);
    const weights = counts.split(" ").map((count) => Number.parseInt(count, 10));
    const [sat, ex] = [weights[0], weights.at(-1)];
    const truths = { weight: ex, ex, sat };
    const lengths = { [`${h}xn`]: w, [`nx${w}`]: h };
    const row = rows[published.findIndex((record) => record.patterns[0] === pattern)] ?? [];
    for (const { column, proviso, lines } of row) {
      const [name, strip] = column.split("-");
      const sides = { h, w, n: lengths[strip] };
      if ((strip && !sides.n) || !meets(proviso, sides)) continue;
      for (const { text, before } of lines) {
        const context = `${pattern} on ${size}, ${column}: ${text}`;
        if (name === "rules") {
          assert(!meets(text, sides) || before === `${winner} if `, context);
        } else {
          const excess = truths[name] - evaluate(text.replace(/[≥≤]/, ""), sides);
          assert({ "≥": excess >= 0, "≤": excess <= 0 }[text[0]] ?? excess === 0, context);
        }
        compared.add(column);
      }
    }
  }
  const expected = "ex ex-4xn ex-nx4 rules sat sat-4xn sat-nx4 weight";
  assert.equal([...compared].sort().join(" "), expected);
});

browse("a formula is typeset, in its simple form, and apart from the law", async (page) => {
  await page.goto(`${onDisk(census("--shape 2x3 --only fixed --timeout 10m"))}#open=101/010`);
  const weight = cell(page, "101/010", "weight");
  assert.equal(await textOf(weight), "2h + w − 2 w ≥ 2");
  assert.deepEqual(await weight.locator("var").allTextContents(), ["h", "w", "w"]);
  const account = section(page, "Fixed count");
  assert.match(await textOf(account), /has hw − \(h−1\) max\(0, w−2\) ones\./);
  assert.match(await textOf(account.locator(".law")), /^Law X = 1 - room\(D1 R2\)/);
  assert.doesNotMatch(await page.locator("tbody").innerText(), /h\*|\*w|undefined|NaN|null/);
});

browse("an open row gives strips and rules in full", async (page) => {
  await page.goto(`${onDisk(census("--shape 2x2 --exact --only strips --timeout 5m"))}#open=11/11`);
  const strip = await textOf(section(page, "ex on 3×n"));
  assert.match(strip, /ex\(3×n\) = n \+ 3 for every n ≥ 3\. For n = 1 to 2, ex\(3×n\) = 3, 4\./);
  const games = census("--shape 2x3 --exact --only game --size 2 --timeout 10m");
  await page.goto(`${onDisk(games)}#open=111/111`);
  const rules = await textOf(section(page, "Rules of the game"));
  assert.match(
    rules,
    /rules were found for some kinds of board.* even width, Player 2 wins: answer each/,
  );
});

browse("a counterexample names its board, and can be copied", async (page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(onDisk(census("--shape 2x2 --only fixed --timeout 10m")));
  const { size, matrices } = await page.evaluate(() =>
    JSON.parse(document.getElementById("records").textContent).find((each) => each.matrices),
  );
  await cell(page, "11/11", "ones").click();
  const account = section(page, "Fixed count");
  assert((await textOf(account)).includes(`maximal ${size.replace("x", "×")} matrices`));
  for (const matrix of matrices) {
    const button = account.getByLabel(`Copy ${matrix}`);
    await button.click();
    await button.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), matrix);
  }
});

browse("what is open is in one list, which leads to the classes", async (page) => {
  await page.goto(onDisk(withRecords()));
  const refuted = (record) => record.verdict === "not-fixed";
  for (const [title, isOpen] of [
    ["Winner on odd squares", refuted],
    [
      "Winner on even squares",
      (record) => refuted(record) && !EVEN.includes(`\n${record.patterns},`),
    ],
    ["Winner on 4×n", (record) => !record.game_strips[0].cycle],
    ["A formula for sat", (record) => record.sat_formulas.verdict !== "exact"],
    [
      "A formula for ex",
      (record) => record.growth.verdict === "linear" && !record.ex_formulas.formula,
    ],
    [
      "The order of ex",
      ({ growth }) => growth.lower_order && growth.lower_order !== growth.upper_order,
    ],
  ]) {
    const expected = published.filter(isOpen).map((record) => record.patterns[0]);
    await page.getByText("What is open").press("Enter");
    await page.getByRole("link", { name: `${title} (${expected.length})` }).press("Enter");
    await page.locator("#results:focus").waitFor();
    assert.deepEqual(await shown(page), expected, title);
  }
});

browse("a superlinear ex shows no linear bound, as if that were open", async (page) => {
  await page.goto(onDisk(withRecords()));
  assert.equal(await textOf(cell(page, "11/11", "ex")), "not linear");
});

browse("the winners of each strip agree with brute force", async (page) => {
  await page.goto(onDisk(withRecords()));
  const cells = await page.$$eval(".class", (all) =>
    all.map((row) =>
      [...row.querySelectorAll("[data-column^=game-][data-column*=n]")].map(
        (one) => one.textContent,
      ),
    ),
  );
  let compared = 0;
  for (const [pattern, size, , winner] of reference) {
    const sides = size.split("x").map(Number);
    const row = cells[published.findIndex((record) => record.patterns[0] === pattern)] ?? [];
    for (const [axis, text] of row.entries()) {
      const [, only, parity, from = 1] =
        text.match(/^(?:(\d)|1 iff n (odd|even))(?:n\s≥\s(\d+))?$/) ?? [];
      const n = sides[1 - axis];
      if (sides[axis] !== 4 || n < from || !(only || parity)) continue;
      assert.equal(
        only ?? (n % 2 === Number(parity === "odd") ? "1" : "2"),
        winner,
        `${pattern} ${size}`,
      );
      compared++;
    }
  }
  assert(compared > 100, `${compared}`);
});

browse(
  "an atlas in three dimensions has its own examples, and frames each matrix",
  async (page) => {
    await page.goto(onDisk(census("--patterns 11/11// --only fixed --timeout 10m")));
    const hints = [await page.locator("#search").getAttribute("placeholder")];
    for (const text of ["what", "101/01"]) hints.push((await find(page, text)).notice);
    for (const hint of hints)
      assert(hint.includes("10/00//00/01") && !/perm|101\/010/.test(hint), hint);
    await find(page, "");
    const frames = await page.$$eval(".pair .drawing", (all) =>
      all.map((one) => getComputedStyle(one).borderWidth),
    );
    assert.deepEqual(frames, ["1px", "1px"]);
  },
);

browse("the key fits the dimension and the questions", async (page) => {
  await page.goto(onDisk(census("--shape 1x1x2 --only fixed --timeout 10m")));
  const key = await textOf(page.locator("#key"));
  assert.match(key, /n₁×n₂×n₃.* n₁ layers n₂ rows ↓ n₃ columns →.* on axis 2/);
  assert.doesNotMatch(key, /h×w|above|Growth of sat|Winner|theorem|strip/);
  await page.goto(onDisk(census("--shape 2x2x2 --only fixed --timeout 0")));
  assert.match(await textOf(opener(page, "10/00//00/01")), /^layer 1 layer 2/);
  await page.goto(onDisk(withRecords()));
  await page.getByText("Key", { exact: true }).click();
  assert.match(await textOf(page.locator("#key")), /h×w.* strip.* Growth of sat.* Winner.* above/);
  assert.doesNotMatch(await textOf(page.locator("#key")), /\blayer|axis 2/);
});

browse("a census with no time, or with no class, still shows", async (page) => {
  await page.goto(`${onDisk(census("--shape 2x2 --timeout 0"))}#open=11/11,10/01`);
  assert.equal(await textOf(cell(page, "10/01", "weight")), "?");
  assert.doesNotMatch(await page.locator("tbody").innerText(), /undefined|NaN|null/);
  await page.goto(onDisk(withRecords([])));
  assert.equal(await textOf(page.locator("#count")), "0 of 0 classes");
});

browse("the published atlas shows every published class", async (page) => {
  await page.goto(onDisk(repository("proofs/atlas/atlas.html")));
  assert.deepEqual(
    await shown(page),
    published.map((record) => record.patterns[0]),
  );
});
