// The search box reads what the command reads, or refuses. tests/reading/ gives the command the
// same cases.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { read, Unreadable } from "../../src/report/atlas/script/reading.js";

const inputs = new URL("../data/inputs/", import.meta.url);
const contents = (path) => readFileSync(new URL(path, inputs), "utf8");

function outcome(text) {
  try {
    return read(text);
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/** Sides and cells, by a way that owes nothing to the page's reader. */
function matrixOf(result) {
  if (!/^[01/]+$/.test(result)) return null;
  const sides = [];
  let part = result.replace(/\/+$/, "");
  const depth = Math.max(1, ...result.split(/[01]/).map((run) => run.length));
  for (let slashes = depth; slashes > 0; slashes--) {
    const parts = part.split("/".repeat(slashes));
    sides.push(parts.length);
    [part] = parts;
  }
  return { sides: [...sides, part.length], cells: result.replaceAll("/", "") };
}

test("the cases shared with the command", () => {
  const cases = contents("typed/cases.jsonl").trim().split("\n").map(JSON.parse);
  assert(cases.length > 50);
  for (const { text, result, atlas } of cases) {
    assert.deepEqual(outcome(text), atlas ? matrixOf(result) : null, text);
  }
});

test("what programs print is never read as another matrix", () => {
  const files = readdirSync(new URL("printed", inputs));
  const samples = files.flatMap((file) => contents(`printed/${file}`).split("==== ").slice(1));
  let understood = 0;
  for (const sample of samples) {
    const [, result, text] = sample.match(/^.*? ==> (.*?)\n(.*)$/s);
    const found = outcome(text);
    if (found === null) continue;
    assert.deepEqual(found, matrixOf(result), sample);
    understood++;
  }
  assert(understood > 20, `${understood}`);
});
