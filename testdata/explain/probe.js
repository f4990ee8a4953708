// What html_test.c adds to a page, to use it as a person would.
const said = [];

/** @type {(...lines: string[]) => void} */
const say = (...lines) => void said.push(...lines);

/** @type {(selector: string) => string} */
const text = (selector) => document.querySelector(selector).innerText;

/** @type {(selector: string) => number} */
const count = (selector) => document.querySelectorAll(selector).length;

/** @type {(selector: string) => boolean} */
const fits = (selector) =>
  document.querySelector(selector).offsetHeight <= innerHeight &&
  document.documentElement.scrollWidth <= innerWidth;

/** Clicks a cell, found by its headings, or else the name of the row.
 *  @type {(name: string, place?: string, dialect?: string) => void} */
function click(name, place, dialect) {
  const table = document.getElementById("chart");
  const row = [...table.tBodies[0].rows].find((row) => row.querySelector("button")?.textContent === name);
  const places = [...table.tHead.rows[0].cells].slice(1).flatMap((cell) => Array(cell.colSpan).fill(cell.textContent));
  const column = [...table.tHead.rows[1].cells].findIndex((cell, i) => cell.textContent === dialect && places[i] === place);
  row.cells[column + 1].querySelector("button").click();
  const lines = document.querySelectorAll("#detail :is(h3, code, p, tr, .marked)");
  say("", ...[...lines].map((line) => line.innerText));
}

/** Gives the number of clicks that show no op, no IR and no sentence.
 *  @type {() => number} */
const clickAll = () =>
  [...document.querySelectorAll("#chart button")].filter((button) => {
    document.getElementById("detail").replaceChildren();
    button.click();
    return !count("#detail :is(pre, p)") || (button.matches("td *") && !count("#ops tr"));
  }).length;

/** @type {(steps: () => void) => void} */
function probe(steps) {
  try {
    steps();
  } catch (error) {
    say(`${error}`);
  }
  document.body.replaceChildren(Object.assign(document.createElement("xmp"), { textContent: `${said.join("\n")}\n` }));
}
