// The page decides the characterisation as the program does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { characterise, gallery } from "../../src/report/atlas/script/blocks.js";
import { browse, find, imagesOf, onDisk, records, run, shown, withRecords } from "./support.js";

const listed = (command) => records(run(`${command} --json`).stdout).map((one) => one.patterns[0]);

/** A census leaves these out, since such a line changes nothing. */
const hasOuterEmptyLine = (pattern) => imagesOf(pattern).some((image) => /^0+(\/|$)/.test(image));

/** The patterns that differ from this one in one entry. */
const neighbours = (pattern) =>
  [...pattern.matchAll(/\d/g)].map(
    ({ 0: entry, index }) => pattern.slice(0, index) + (1 - entry) + pattern.slice(index + 1),
  );

const sum = (...blocks) =>
  blocks.reduce((first, second) => {
    const [upper, lower] = [first.split("/"), second.split("/")];
    const width = upper[0].length + lower[0].length;
    const rows = upper.map((row) => row.padEnd(width, "0"));
    return [...rows, ...lower.map((row) => row.padStart(width, "0"))].join("/");
  });

test("the classes that a census proves, and all near them, are decided alike", () => {
  const classes = listed("avoidsat census --shape 4x5 --unrefuted --empty-lines --out out");
  const proved = new Set(classes.flatMap(imagesOf));
  const near = new Set([...proved, ...[...proved].flatMap(neighbours)]);
  assert(near.size > 10_000, `${near.size}`);
  for (const pattern of [...near].filter((one) => !hasOuterEmptyLine(one))) {
    const verdict = proved.has(pattern) ? "fixed" : "not-fixed";
    assert.equal(characterise(pattern).verdict, verdict, pattern);
  }
});

test("large sums are decided as the program decides them", () => {
  const blocks = ["1", "111", "1/1", "110/011/001", "100/111/001", "001/110", "001/010/100"];
  const [ends, tally] = [[...blocks, "010/111", "11/11"], { fixed: 0, "not-fixed": 0 }];
  for (const seed of Array(40).keys()) {
    const inner = [blocks[seed % 5], blocks[(3 * seed) % 7], "10/11"];
    const images = imagesOf(sum(ends[seed % 9], ...inner, ends[(seed >> 1) % 7]));
    const pattern = images[seed % images.length];
    const { verdict } = characterise(pattern);
    const answer = JSON.parse(run(`avoidsat fixed ${pattern} --method structure --json`).stdout);
    assert.equal(answer.verdict, verdict, pattern);
    tally[verdict]++;
  }
  assert(tally.fixed > 5 && tally["not-fixed"] > 5, JSON.stringify(tally));
});

browse("the gallery is what its command proves, and leads to each pattern", async (page) => {
  await page.goto(onDisk(withRecords()));
  await page.getByText("Which have fixed count").click();
  const command = await page.locator(".command:has(+ #gallery) code").textContent();
  await page.locator("#gallery a").first().waitFor();
  const drawn = await page.$$eval("#gallery .drawing", (all) => all.map((one) => one.title));
  assert.deepEqual(drawn, listed(command));
  assert.deepEqual([drawn, drawn.length], [gallery(), 352]);
  await page.getByRole("link", { name: "101/010", exact: true }).press("Enter");
  await page.getByText("1 of 69 classes").waitFor();
  assert.deepEqual(await shown(page), ["101/010"]);
});

browse("a typed pattern of any size is decided, as its command confirms", async (page) => {
  await page.goto(onDisk(withRecords()));
  for (const [text, said, verdict] of [
    ["00100/11011/00100", /Fixed count: it is a holed spine.* 4h \+ 2w − 8 for h ≥ 2/, "fixed"],
    ["perm:987612354", /No fixed count: it is neither a spine nor/, "not-fixed"],
    ["perm:987654123", /Fixed count: it is the mirror image .* 7 fitting blocks/, "fixed"],
    ["0000/0110/0010", /Fixed count: apart from its outer empty lines/, "fixed"],
    ["ones:9x9", /No fixed count: .* by a counterexample/, "not-fixed"],
    ["100000001/011111110", /No fixed count/, "not-fixed"],
    ["11/00/11", /No fixed count/, "not-fixed"],
    ["1001000/0000000/0000011", /Fixed count: it is a direct sum of 2/, "fixed"],
    ["identity:300", /Fixed count: .* 300 fitting blocks.* too large for the command/],
  ]) {
    assert.match((await find(page, text)).notice, said);
    if (!verdict) continue;
    const command = await page.locator("#notice .copyable code").textContent();
    assert.equal(JSON.parse(run(`${command} --json`).stdout).verdict, verdict, command);
  }
});
