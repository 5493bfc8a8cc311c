// Makes atlases with the real program, and opens them in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINARY = resolve(process.env.AVOIDSAT ?? repository("target/debug/avoidsat"));
const CHROMIUM = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);
assert(CHROMIUM || !process.env.AVOIDSAT_REQUIRE_ALL, "chromium is required, and not installed");

export const WIDE = { width: 1440, height: 900 };
export const NARROW = { width: 390, height: 800 };

const scratch = mkdtempSync(join(tmpdir(), "atlas-"));
const servers = [];
let browser;
after(async () => {
  await browser?.close();
  for (const server of servers) server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs a command line in a folder of its own. Exit code 3 is an unknown answer. */
export function run(line, cwd = mkdtempSync(join(scratch, "run-"))) {
  assert(existsSync(BINARY), `${BINARY} is missing: build it, or set AVOIDSAT`);
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  const options = { cwd, env, encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", line], options);
  assert([0, 3].includes(status), `${line}\n${stderr}`);
  return { stdout, cwd };
}

/** The file of a new atlas. */
export const census = (options) =>
  join(run(`avoidsat census ${options} --out out`).cwd, "out/atlas.html");

export const records = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
export const published = records(readFileSync(repository("proofs/atlas/census.jsonl"), "utf8"));

const transposed = (pattern) => {
  const rows = pattern.split("/");
  return [...rows[0]].map((_, column) => rows.map((row) => row[column]).join("")).join("/");
};
const flipped = (pattern) => pattern.split("/").reverse().join("/");

export function imagesOf(pattern) {
  const images = [pattern];
  for (const turn of Array(7).keys()) images.push((turn % 2 ? flipped : transposed)(images[turn]));
  return [...new Set(images)];
}

/** Today's page around these records, which spares a long census. */
export function withRecords(records = published) {
  const file = census("--shape 1x1 --only fixed");
  const list = /(?<=type="application\/json">).*?(?=<\/script>)/s;
  const page = readFileSync(file, "utf8").replace(list, () => JSON.stringify(records));
  writeFileSync(file, page);
  return file;
}

export const onDisk = (file) => pathToFileURL(file).href;

export async function served(file) {
  const server = createServer((_, response) => response.end(readFileSync(file)));
  servers.push(server);
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return `http://127.0.0.1:${server.address().port}/atlas.html`;
}

/** A test that gets a page. It fails if the page throws, complains or loads any other file. */
export function browse(name, body, viewport = WIDE) {
  test(name, { skip: !CHROMIUM && "chromium is not installed" }, async () => {
    browser ??= await chromium.launch({ executablePath: CHROMIUM, timeout: 0 });
    const context = await browser.newContext({ viewport });
    context.setDefaultTimeout(60_000);
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    try {
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const shown = (page) => page.locator(".opener code").allTextContents();
export const opener = (page, pattern) => page.locator(`[aria-label="Details of ${pattern}"]`);
export const heading = (page, text) => page.locator("th button").getByText(text, { exact: true });
export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();

export const cell = (page, pattern, column) =>
  page.locator(".class", { has: opener(page, pattern) }).locator(`[data-column="${column}"]`);

export const section = (page, title) =>
  page.locator("section", { has: page.locator("h2").getByText(title, { exact: true }) });

/** Whether all of an element is on the screen, with nothing over it. */
export const isInView = (locator) =>
  locator.evaluate((node) => {
    const { left, top, bottom } = node.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      node.contains(document.elementFromPoint(left + 4, y)),
    );
  });

/** The patterns that a search shows, and what the page says of it. */
export async function find(page, text) {
  await page.locator("#search").fill(text);
  return { patterns: await shown(page), notice: await textOf(page.locator("#notice")) };
}
