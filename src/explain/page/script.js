// Shows the ops and the diff behind a cell of the chart. All text goes in through `textContent`.
"use strict";

/** @typedef {{name: string, column: number, before: number, after: number, line?: number}} Op */
/** @typedef {{name: string, pass: string, ops: Op[], failure: ?string, text: ?string}} Row */
/** @typedef {{dialect: string, place: string}} Column */
/** @typedef {{columns: Column[], rows: Array<?Row>, lines: Object<string, string>}} Data */

/** @type {(parent: Element, tag: string, text?: string, kind?: string) => HTMLElement} */
function add(parent, tag, text = "", kind = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = kind;
  return element;
}

/** @type {(detail: Element, data: Data, ops: Op[]) => void} */
function showOps(detail, data, ops) {
  const holder = add(detail, "div");
  holder.id = "ops";
  const table = add(holder, "table");
  for (const op of ops) {
    const line = add(table, "tr");
    const kind = op.after > op.before ? "added" : op.after < op.before ? "removed" : "";
    add(line, "td", data.columns[op.column].place, "c2");
    add(line, "td", op.name, kind);
    add(line, "td", kind ? `${op.before} \u2192 ${op.after}` : `${op.after}`, kind);
    add(line, "td", op.line ? `${op.line} | ${data.lines[op.line]}` : "", "c2");
  }
}

/** @type {(line: string) => string | undefined} */
function opOf(line) {
  const name = /^.\s*(?:%[^=]*= )?"?([\w.]+)/.exec(line)?.[1];
  const dialect = name === "return" || name === "call" ? "func." : "";
  return name && dialect + name;
}

/** @type {(detail: Element, text: string, names: Set<string>) => void} */
function showText(detail, text, names) {
  const pre = add(detail, "pre");
  for (const line of text.trimEnd().split("\n")) {
    const kind = { "+": "added", "-": "removed", " ": "kept" }[line[0]] ?? "c2";
    add(pre, "div", line, names.has(opOf(line)) ? `${kind} marked` : kind);
  }
  const first = pre.querySelector(".marked:not(.kept)") ?? pre.querySelector(".marked");
  pre.scrollTop = first ? first.offsetTop - 3 * first.offsetHeight : 0;
}

/** @type {(data: Data, cell: HTMLTableCellElement) => void} */
function choose(data, cell) {
  const row = data.rows[cell.parentElement.sectionRowIndex];
  const column = data.columns[cell.cellIndex - 1];
  const detail = document.getElementById("detail");
  for (const element of document.querySelectorAll(".chosen")) element.classList.remove("chosen");
  cell.classList.add("chosen");
  cell.parentElement.classList.add("chosen");
  detail.replaceChildren();
  add(detail, "h3", column ? `${row.name}: ${column.place} ${column.dialect}` : row.name);
  if (row.pass.includes("{")) add(detail, "code", row.pass);
  const ops = row.ops.filter((op) =>
    column ? op.column === cell.cellIndex - 1 : !row.pass || op.before !== op.after);
  showOps(detail, data, ops);
  if (row.failure) add(detail, "p", `It fails: ${row.failure}`);
  else if (row.text) showText(detail, row.text, new Set(column ? ops.map((op) => op.name) : []));
  else add(detail, "p", row.text === null ? "MLIR fails to print the IR here." : "This step leaves the IR as it is.");
}

const chart = document.getElementById("chart");
if (chart) {
  const data = JSON.parse(document.getElementById("data").textContent);
  chart.addEventListener("click", (event) => {
    const cell = event.target.closest("td, th");
    if (cell?.querySelector("button")) choose(data, cell);
  });
  const first = [".blamed button", ".fault button", ".stuck button", "button"]
    .map((selector) => chart.querySelector(selector))
    .find(Boolean);
  const scroller = document.getElementById("scroller");
  choose(data, first.parentElement);
  scroller.scrollTop = first.closest("tr").offsetTop - scroller.clientHeight / 2;
}
