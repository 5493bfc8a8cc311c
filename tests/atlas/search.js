// The search box finds the exact class, or says why it cannot.

import assert from "node:assert/strict";
import {
  browse,
  census,
  find,
  imagesOf,
  onDisk,
  published,
  run,
  shown,
  textOf,
  withRecords,
} from "./support.js";

browse("a turned pattern gets its own formula, and a note to swap the sides", async (page) => {
  await page.goto(onDisk(withRecords()));
  const { patterns, notice } = await find(page, "10/01/10");
  assert.deepEqual(patterns, ["101/010"]);
  assert.match(notice, /swap h and w/);
  // On 3×6 that is 13.
  assert.match(notice, /10\/01\/10 itself: weight h \+ 2w − 2\s?h ≥ 2/);
  assert.doesNotMatch((await find(page, "010/101")).notice, /swap/);
});

browse("a turned pattern gets the strips that the program gives for it", async (page) => {
  await page.goto(onDisk(withRecords()));
  const pattern = "11/01/10";
  assert.match((await find(page, pattern)).notice, /itself: ex .* sat .* winner on 4×n/);
  for (const size of ["4xn", "nx4"]) {
    const { slope, intercept } = JSON.parse(
      run(`avoidsat ex ${pattern} --size ${size} --json`).stdout,
    );
    const own = await textOf(
      page.locator(".own > div", { hasText: `ex on ${size.replace("x", "×")}` }),
    );
    assert(own.includes(` ${slope > 1 ? slope : ""}n + ${intercept}`), own);
  }
});

browse("every image of every class finds that class alone, marked", async (page) => {
  await page.goto(onDisk(withRecords()));
  const cases = published.flatMap(({ patterns: [pattern] }) =>
    imagesOf(pattern).map((image) => [image, pattern]),
  );
  const found = await page.evaluate((all) => {
    const box = document.getElementById("search");
    return all.map(([image]) => {
      box.value = image;
      box.dispatchEvent(new Event("input"));
      const rows = [...document.querySelectorAll(".class")];
      return [
        image,
        ...rows.map((row) => row.ariaCurrent && row.querySelector("code").textContent),
      ];
    });
  }, cases);
  assert.deepEqual(found, cases);
});

browse("a pattern that is not listed gets the command to ask", async (page) => {
  await page.goto(onDisk(withRecords()));
  for (const [text, why] of [
    ["100/001", "empty line"],
    ["perm:2413", "its shape, 4×4"],
    ["10/00//00/01", "3 dimensions"],
  ]) {
    const { patterns, notice } = await find(page, text);
    assert.deepEqual(patterns, []);
    assert.match(notice, new RegExp(`not in this atlas: .*${why}`));
  }
  await find(page, "100/001");
  const command = await page.locator("#notice .copyable code").innerText();
  assert.deepEqual(JSON.parse(run(`${command} --size 2 --json`).stdout).patterns, ["100/001"]);
});

browse("patterns are read as the program reads them", async (page) => {
  await page.goto(onDisk(withRecords()));
  for (const [text, pattern] of [
    ["perm:132", "100/001/010"],
    ["perm:[2, 3, 1]", "100/001/010"],
    ["ones:2x2", "11/11"],
    ["identity:3", "100/010/001"],
    ["[[0,1,0],[1,0,1]]", "101/010"],
    ["{{1,1},{1,0}}", "11/10"],
    ["np.array([[1., 0.], [0., 1.]])", "10/01"],
    ["Matrix([[1, 1], [0, 1]])", "11/10"],
    ["[0 1 0]\n[1 0 1]", "101/010"],
    ["[1 1 0; 0 0 1]", "110/001"],
    ["plain:0 1 0\n1 0 1\n", "101/010"],
    ["1\t1\n0\t1", "11/10"],
    ["x.x\n.x.", "101/010"],
    ["$\\begin{pmatrix} \\bullet & & \\bullet \\\\ & \\bullet \\end{pmatrix}$", "101/010"],
    ["\\begin{pmatrix} 1 & 1 \\\\ 0 & 1 \\end{pmatrix}", "11/10"],
  ]) {
    assert.deepEqual((await find(page, text)).patterns, [pattern], text);
    // On the command line a prefix stands before the file's name.
    const prefix = text.startsWith("plain:") ? "plain:" : "";
    const piped = `printf %s '${text.slice(prefix.length)}'`;
    const { stdout } = run(`${piped} | avoidsat draw ${prefix}- --format inline`);
    assert.equal(await page.locator("#notice code").first().innerText(), stdout.trim(), text);
  }
  assert.match((await find(page, " 1\n1")).notice, /blanks could be zeros/);
});

browse("other text gets its cause or a hint, and never throws", async (page) => {
  await page.goto(onDisk(withRecords()));
  for (const [text, hint] of [
    ["/", /no entries/],
    ["101/01", /differ in length/],
    ["00/00", /has no 1/],
    ["[[1,0],[0,1]", /brackets/],
    ["]1[", /brackets/],
    ["[]", /empty row/],
    ["perm:133", /each of 1 to k/],
    ["perm:", /no entries/],
    ["ones:99999x99999", /too large/],
    ["identity:2x3", /equal sides/],
    ["132", /write perm:132/],
    ["np.array([[1,1],[0,1]]).T", /not read as a pattern/],
    ["<b>bold</b>", /not read as a pattern/],
  ]) {
    const { patterns, notice } = await find(page, text);
    assert.deepEqual(patterns, [], text);
    assert.match(notice, hint, text);
  }
  assert((await find(page, "2*h + w - 2")).patterns.includes("101/010"));
});

browse("a class that a filter hides is not called absent", async (page) => {
  await page.goto(`${onDisk(withRecords())}#verdict=fixed`);
  assert.match((await find(page, "11/11")).notice, /filters hide the class/);
  await page.getByText("Clear the filters").click();
  assert.deepEqual(await shown(page), ["11/11"]);
});

browse("a turned pattern in three dimensions finds its class", async (page) => {
  await page.goto(onDisk(census("--shape 2x2x2 --only fixed --timeout 0")));
  assert.deepEqual((await find(page, "00/10//01/00")).patterns, ["10/00//00/01"]);
  assert.deepEqual((await find(page, "[[[0],[1]],[[1],[1]]]")).patterns, ["11/10//"]);
  // One 1 in each line along the first axis: n₂n₃ ones. This turn is not its own inverse.
  await page.goto(onDisk(census("--shape 1x1x2 --only fixed --timeout 10m")));
  const { patterns, notice } = await find(page, "1//1");
  assert.deepEqual(patterns, ["11//"]);
  assert.match(notice, /read n₁ as n₂, n₂ as n₃, n₃ as n₁.* weight n₂n₃$/);
});
