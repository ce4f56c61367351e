// browser.c puts this at the top of a page. It uses the tables as a reader would, and then replaces
// the page with what it saw.
"use strict";

const seen = [], requests = [], errors = [];
addEventListener("error", event => errors.push(event.message));

function useTable() {
  const section = document.getElementById("results"), table = section.querySelector("table");
  const headings = Array.from(table.tHead.rows[0].cells);
  const column = title => headings.findIndex(each => each.textContent === title);
  const shown = () => Array.from(table.tBodies[0].rows).filter(row => row.offsetHeight);
  const cells = title => shown().map(row => row.cells[column(title)].textContent).join("|");
  const sortBy = title => headings[column(title)].querySelector("button").click();
  const filter = words => {
    const input = section.querySelector("input");
    input.value = words;
    input.dispatchEvent(new Event("input"));
  };

  seen.push(`at first: ${shown().length} rows`);
  section.querySelector(".controls button").click();
  seen.push(`all: ${shown().length} rows`);
  filter("GEMM");
  sortBy("Time");
  seen.push(`up: ${cells("Time")}`);
  filter("rmat");
  sortBy("Time");
  seen.push(`down: ${cells("Time")}`);
  filter("spatter stride");
  sortBy("Case");
  seen.push(`by name: ${cells("Case")}`);
}

// The page's policy reports each request in turn. The planted one is last, and shows that it does.
addEventListener("securitypolicyviolation", event => {
  requests.push(event.effectiveDirective);
  if (event.effectiveDirective !== "media-src") return;
  seen.push(`refused: ${requests.join(" ")}`);
  const fetched = performance.getEntriesByType("resource").length;
  document.documentElement.textContent =
    `${seen.join("\n")}\nfetched: ${fetched}\nerrors: ${errors.length} ${errors.join(" ")}\n`;
});

addEventListener("load", () => {
  try {
    useTable();
  } catch (error) {
    errors.push(error.message);
  }
  seen.push(`elements from names: ${document.querySelectorAll("q").length}`);
  new Audio("planted.wav");
});
