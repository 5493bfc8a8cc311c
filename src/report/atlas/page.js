"use strict";
// Draws, filters and sorts the records of a census.

const PAGE = 200;
const records = JSON.parse(document.getElementById("records").textContent);
const form = document.getElementById("filters");
const table = document.getElementById("atlas");
const more = document.getElementById("more");

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child != null));
  return node;
}

const weight = (matrix) => matrix.replace(/[^1]/g, "").length;
const times = (size) => size.replaceAll("x", "×");

// The sides of a matrix in the inline notation, and its entries in row-major order.
function parse(matrix) {
  const depth = Math.max(1, ...(matrix.match(/\/+/g) ?? []).map((run) => run.length));
  const sides = [];
  let part = matrix.replace(/\/+$/, "");
  for (let slashes = depth; slashes >= 0; slashes--) {
    const parts = part.split("/".repeat(slashes));
    sides.push(parts.length);
    part = parts[0];
  }
  return { sides, entries: matrix.replaceAll("/", "") };
}

// A grid for each layer, side by side, with a dot for each 1.
function draw(matrix, cell) {
  const { sides, entries } = parse(matrix);
  const [rows, columns] = sides.slice(-2);
  const layers = entries.length / (rows * columns);
  let shapes = "";
  for (let layer = 0; layer < layers; layer++) {
    const left = layer * (columns + 0.6);
    let path = `M${left} 0h${columns}v${rows}h${-columns}z`;
    for (let row = 1; row < rows; row++) path += `M${left} ${row}h${columns}`;
    for (let column = 1; column < columns; column++) path += `M${left + column} 0v${rows}`;
    shapes += `<path d="${path}" stroke-width="${1 / cell}"/>`;
    for (let index = 0; index < rows * columns; index++) {
      if (entries[layer * rows * columns + index] !== "1") continue;
      const [x, y] = [left + (index % columns), Math.floor(index / columns)];
      shapes += `<circle cx="${x + 0.5}" cy="${y + 0.5}" r=".32"/>`;
    }
  }
  const width = layers * (columns + 0.6) - 0.6;
  const figure = element("figure");
  figure.innerHTML = `<svg role="img" width="${width * cell}" height="${rows * cell}"
    viewBox="0 0 ${width} ${rows}">${shapes}</svg>`;
  figure.firstChild.setAttribute("aria-label", (figure.title = matrix));
  return figure;
}

function captioned(matrix, cell, caption) {
  const figure = draw(matrix, cell);
  figure.append(element("figcaption", "", caption));
  return figure;
}

function weighed(matrices, cell) {
  const sorted = [...(matrices ?? [])].sort((a, b) => weight(a) - weight(b));
  return element("div", "figures", ...sorted.map((m) => captioned(m, cell, `${weight(m)} ones`)));
}

// A pattern's rotations and reflections, in two dimensions. Other text stands for itself.
function orientations(text) {
  let rows = text.split("/");
  if (!/^[01/]+$/.test(text) || rows.some((row) => row.length !== rows[0].length)) return [text];
  const found = [];
  for (let turn = 0; turn < 8; turn++) {
    found.push(rows.join("/"));
    const transposed = () => [...rows[0]].map((_, j) => rows.map((row) => row[j]).join(""));
    rows = turn % 2 ? [...rows].reverse() : transposed();
  }
  return found;
}

const verdict = (word) => element("span", `verdict ${word}`, word.replace("-", " "));
const small = (text, className) => (text ? element("small", className, text) : null);
const ORDER = ["fixed", "bounded", "not-fixed", "linear", "unknown"];

function evidence(record) {
  if (record.verdict === "not-fixed") return weighed(record.matrices, 9);
  return element("div", "", record.formula, small(record.law, "law"));
}

function value(answer) {
  if (answer.verdict !== "unknown") return answer.winner ?? answer.lower;
  const range = answer.lower != null && answer.upper != null;
  return element("span", "unknown", range ? `${answer.lower}–${answer.upper}` : "?");
}

// Each column has a title, a key to sort by, and a way to show a record.
const columns = [
  { title: "Pattern", key: (r) => r.index, show: (r) => captioned(r.pattern, 14, element("code", "", r.pattern)) },
  { title: "Ones", number: true, key: (r) => weight(r.pattern), show: (r) => weight(r.pattern) },
  { title: "Fixed count", key: (r) => ORDER.indexOf(r.verdict), show: (r) => verdict(r.verdict) },
  {
    title: "Weight and law, or counterexample",
    key: (r) => (r.verdict === "not-fixed" ? parse(r.matrices[0]).entries.length : 0),
    show: evidence,
  },
];
if (records[0]?.bounded) {
  columns.push({
    title: "Growth of sat",
    key: (r) => ORDER.indexOf(r.growth),
    show: (r) => element("div", "", verdict(r.growth), small(r.bounded.upper != null && `at most ${r.bounded.upper}`)),
  });
}
const ON_BOARDS = { ex: "ex", sat: "sat", game: "Winner" };
for (const [key, name] of Object.entries(ON_BOARDS)) {
  (records[0]?.[key] ?? []).forEach((first, board) => {
    const sortKey = (r) => r[key][board].winner ?? r[key][board].lower ?? -1;
    const show = (r) => value(r[key][board]);
    columns.push({ title: `${name} ${times(first.size)}`, number: true, key: sortKey, show });
  });
}

function section(title, answer) {
  const move = answer.move && `A winning move is (${answer.move.join(", ")}).`;
  const lines = [answer.formula, answer.law, answer.reason, move, answer.strategy];
  return element(
    "section", "",
    element("h2", "", `${title}: `, answer.verdict === "exact" || answer.winner ? value(answer) : verdict(answer.verdict)),
    ...lines.filter((line) => typeof line === "string").map((line) => element("div", "", line)),
    weighed(answer.matrices, 13),
    ...answer.assumptions.map((theorem) => small(`Assumes: ${theorem}`)),
    small(answer.certificate),
  );
}

function details(record) {
  const sections = [section("Fixed count", record)];
  if (record.bounded) sections.push(section("Growth of sat", record.bounded));
  for (const [key, name] of Object.entries(ON_BOARDS)) {
    for (const answer of record[key] ?? []) sections.push(section(`${name} on ${times(answer.size)}`, answer));
  }
  const cell = element("td", "", element("div", "figures", ...sections));
  cell.colSpan = columns.length;
  return element("tr", "details", cell);
}

function row(record) {
  const cells = columns.map((column) => element("td", column.number && "number", column.show(record)));
  const node = element("tr", "class", ...cells);
  node.tabIndex = 0;
  node.onclick = () => {
    const open = node.nextElementSibling?.className === "details";
    if (open) node.nextElementSibling.remove();
    else node.after(details(record));
  };
  node.onkeydown = (event) => event.key === "Enter" && node.onclick();
  return node;
}

const view = { column: columns[0], direction: 1, shown: PAGE };
const FILTERS = ["verdict", "shape", "growth"];

function render() {
  const search = form.elements.search.value.trim();
  const images = orientations(search);
  const found = (r) =>
    images.includes(r.pattern) || [r.pattern, r.formula, r.law].some((text) => text?.includes(search));
  const chosen = (r) => FILTERS.every((name) => ["", r[name]].includes(form.elements[name].value));
  const { column, direction, shown } = view;
  const matches = records.filter((r) => found(r) && chosen(r));
  matches.sort((a, b) => direction * (column.key(a) - column.key(b)));
  table.tBodies[0].replaceChildren(...matches.slice(0, shown).map(row));
  for (const other of columns) {
    const order = other !== column ? "none" : direction > 0 ? "ascending" : "descending";
    other.head.setAttribute("aria-sort", order);
  }
  document.getElementById("count").value = `${matches.length} of ${records.length} classes`;
  more.hidden = matches.length <= shown;
}

function change(update) {
  Object.assign(view, { shown: PAGE }, update);
  render();
}

records.forEach((record, index) => {
  const pattern = record.patterns[0];
  const shape = parse(pattern).sides.join("×");
  Object.assign(record, { index, pattern, shape, growth: record.bounded?.verdict });
});
for (const name of FILTERS) {
  const counts = new Map();
  for (const record of records) counts.set(record[name], (counts.get(record[name]) ?? 0) + 1);
  const select = form.elements[name];
  select.add(new Option("all", ""));
  select.parentNode.hidden = counts.delete(undefined);
  for (const [word, count] of counts) select.add(new Option(`${word.replace("-", " ")} (${count})`, word));
}
for (const column of columns) {
  const button = element("button", "", column.title);
  button.onclick = () => change({ column, direction: view.column === column ? -view.direction : 1 });
  column.head = element("th", column.number && "number", button);
}
table.tHead.append(element("tr", "", ...columns.map((column) => column.head)));
form.oninput = () => change({});
form.onsubmit = (event) => event.preventDefault();
more.onclick = () => change({ shown: view.shown + PAGE });
render();
