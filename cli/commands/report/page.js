// Sorting and filtering. Without this script, every row shows in the order of the files.
"use strict";

document.documentElement.classList.add("scripted");

// page.css hides the rows after these, until a table has the class "whole".
const FIRST_ROWS = 300;
const FEWEST_ROWS_TO_FILTER = 16;

const collator = new Intl.Collator("en", { numeric: true });

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Empty cells come last, in either direction.
function sortedRows(rows, column, isNumeric, direction) {
  const keyed = [], empty = [];
  for (const row of rows) {
    const cell = row.cells[column];
    if (!cell.textContent) empty.push(row);
    else keyed.push({ row, key: isNumeric ? Number(cell.dataset.n) : cell.textContent });
  }
  const compare = isNumeric ? (a, b) => a - b : collator.compare;
  keyed.sort((a, b) => direction * compare(a.key, b.key));
  return keyed.map(each => each.row).concat(empty);
}

function textOf(row) {
  row.searchText ??= Array.from(row.cells, cell => cell.textContent).join(" ").toLowerCase();
  return row.searchText;
}

function enhance(frame) {
  const table = frame.querySelector("table"), body = table.tBodies[0];
  const headings = Array.from(table.tHead.rows[0].cells);
  let rows = Array.from(body.rows);

  const filter = make("input", { type: "search", placeholder: "Filter rows" });
  filter.setAttribute("aria-label", `Filter: ${table.caption.textContent}`);
  const status = make("span");
  status.setAttribute("role", "status");
  const more = make("button", { type: "button", textContent: "Show all" });

  function showCount(matching) {
    const shown = table.classList.contains("whole") ? matching : Math.min(matching, FIRST_ROWS);
    const text = count => count.toLocaleString("en");
    status.textContent = (shown < matching ? `The first ${text(shown)} of ` : "") +
      (matching < rows.length ? `${text(matching)} matching, among ` : "") +
      `${text(rows.length)} rows`;
    more.hidden = shown === matching;
  }

  function refill() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    body.textContent = "";
    const matching = document.createDocumentFragment();
    for (const row of rows)
      if (words.every(word => textOf(row).includes(word))) matching.append(row);
    showCount(matching.childElementCount);
    body.append(matching);
  }

  headings.forEach((heading, column) => {
    const button = make("button", { type: "button", textContent: heading.textContent });
    heading.replaceChildren(button);
    button.addEventListener("click", () => {
      const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach(each => each.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      rows = sortedRows(rows, column, heading.classList.contains("n"), direction);
      refill();
    });
  });
  // A click beside the title counts too.
  table.tHead.addEventListener("click", event => event.target.querySelector(":scope > button")?.click());

  if (rows.length < FEWEST_ROWS_TO_FILTER) return;
  filter.addEventListener("input", refill);
  more.addEventListener("click", () => {
    table.classList.add("whole");
    showCount(body.rows.length);
    frame.focus({ preventScroll: true });
  });
  const controls = make("div", { className: "controls" });
  controls.append(filter, status, more);
  frame.before(controls);
  showCount(rows.length);
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".table").forEach(enhance);
});
