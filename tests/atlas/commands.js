// The command under a statement proves that very statement.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import {
  browse,
  census,
  onDisk,
  published,
  records,
  repository,
  run,
  section,
  textOf,
  withRecords,
} from "./support.js";

/** Keys that hold evidence, or belong to the census or to one run. */
const BESIDE = /^(command|format|statement|certificate|arguments|matrices|law|move|strateg.*)$/;

const answersOf = (record) =>
  [record, ...Object.values(record).flat()].filter((answer) => answer?.certificate);

// If this fails after a change to the search, make proofs/atlas again.
browse("a command of each kind in the published atlas gives the claim above it", async (page) => {
  const kinds = new Set();
  for (const [pattern, titles] of [
    ["101/010", /./],
    ["111/100/100", /./],
    ["111/110", /^ex on h|Growth of ex|Winner on 4×n/],
  ]) {
    await page.goto(`${onDisk(repository("proofs/atlas/atlas.html"))}#open=${pattern}`);
    await page
      .getByLabel(`Details of ${pattern}`, { exact: true })
      .and(page.locator(":focus"))
      .waitFor();
    const answers = answersOf(published.find((record) => record.patterns[0] === pattern));
    const sections = await page.locator("section").all();
    assert.equal(sections.length, answers.length);
    for (const part of sections) {
      if (!titles.test(await part.locator("h2").textContent())) continue;
      const command = await part.locator(".commands .copyable code").textContent();
      const stated = answers.find((answer) => command.endsWith(`avoidsat ${answer.arguments}`));
      const lead = await part.locator("p").first().innerHTML();
      assert.equal(lead, stated.statement[0]);
      const found = JSON.parse(run(`${command} --json`).stdout.trim().split("\n").pop());
      const keys = Object.keys(stated).filter(
        (key) => !BESIDE.test(key) && !answers.includes([stated[key]].flat()[0]),
      );
      for (const key of keys) assert.deepEqual(found[key], stated[key], `${key} of ${command}`);
      kinds.add(
        `${found.command} ${found.size.replace(/\dx\d/, "board").replace(/.x./, "strip")} ${found.verdict}`,
      );
    }
  }
  assert.deepEqual([...kinds].sort(), [
    "bounded all linear",
    "ex all exact",
    "ex all unknown",
    "ex board exact",
    "ex strip exact",
    "fixed all fixed",
    "fixed board not-fixed",
    "game all decided",
    "game all unknown",
    "game board decided",
    "game strip decided",
    "game strip unknown",
    "growth all linear",
    "growth all superlinear",
    "sat all exact",
    "sat all unknown",
    "sat board exact",
    "sat strip exact",
  ]);
});

browse("an answer whose search cannot be repeated has its certificate checked", async (page) => {
  const { cwd } = run("true");
  cpSync(repository("tests/frozen-census"), cwd, { recursive: true });
  run("avoidsat census --shape 2x2 --exact --size 3 --height 2 --timeout 0 --out .", cwd);
  await page.goto(`${onDisk(join(cwd, "atlas.html"))}#open=11/11`);
  const part = section(page, "sat on h×w");
  assert.match(await textOf(part), /cannot be repeated/);
  const command = await part.locator(".commands .copyable code").textContent();
  const [{ verdict, claim }] = records(run(`${command} --json`, cwd).stdout);
  assert.deepEqual([verdict, claim.command, claim.patterns], ["verified", "sat", ["11/11"]]);
});

browse("an unknown answer is not called proved or checked", async (page) => {
  await page.goto(`${onDisk(withRecords())}#open=11/11`);
  assert.match(
    await textOf(section(page, "Rules of the game")),
    /Unknown.* ends with the same answer/,
  );
  assert.doesNotMatch(await textOf(section(page, "Rules of the game")), /proves|checked/);
  await page.goto(`${onDisk(census("--shape 2x2 --exact --timeout 0"))}#open=10/01`);
  assert.doesNotMatch(await textOf(section(page, "Fixed count")), /proves|checked/);
});

browse("the command at the foot makes the census again", async (page) => {
  await page.goto(onDisk(census("--shape 1x2 --only fixed")));
  const { stdout } = run(await page.locator("footer .copyable code").innerText());
  assert.match(stdout, /2 verified, 0 rejected/);
});
