"use strict";

// A click on a heading sorts its table. A number sorts by its estimate, and what has none goes last.
for (const table of document.querySelectorAll("table")) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.setAttribute("aria-label", `Sort by ${button.textContent || "this column"}`);
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const text = (row) => row.cells[column].textContent;
      const number = (row) => parseFloat(text(row).replaceAll(",", ""));
      const byNumber = (a, b) => isNaN(number(a)) - isNaN(number(b)) || sign * (number(a) - number(b)) || 0;
      const byText = (a, b) => sign * text(a).localeCompare(text(b), "en", { numeric: true });
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort(heading.classList.contains("n") ? byNumber : byText));
    });
  });
}

// The view of one player count hides whatever is only about another.
const OPENS_WITH_COUNT = /^(?:With )?(\d) players?\b/i;
const counted = [];
for (const element of document.querySelectorAll(".headlines li, body > p")) {
  const count = OPENS_WITH_COUNT.exec(element.textContent);
  if (count) counted.push([element, count[1]]);
}
for (const element of document.querySelectorAll("[data-players]")) {
  counted.push([element, element.dataset.players]);
}
for (const table of document.querySelectorAll("table")) {
  [...table.tHead.rows[0].cells].forEach((heading, column) => {
    const count = OPENS_WITH_COUNT.exec(heading.textContent);
    for (const row of table.rows) {
      if (count) counted.push([row.cells[column], count[1]]);
      if (heading.textContent === "Players" && row.parentNode !== table.tHead) {
        counted.push([row, row.cells[column].textContent]);
      }
    }
  });
}
const counts = [...new Set(counted.map(([, count]) => count))].sort();
if (counts.length > 1) {
  const [label, choice] = [document.createElement("label"), document.createElement("select")];
  choice.append(new Option("every player count", ""), ...counts.map((n) => new Option(`${n} players`, n)));
  choice.addEventListener("change", () => {
    for (const [element, count] of counted) element.hidden = !["", count].includes(choice.value);
  });
  label.className = "counts";
  label.append("Show ", choice);
  document.querySelector("h1").after(label);
}
