"use strict";

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const textOf = (cell) => cell.textContent.trim();

// A click on a heading sorts its table. Numbers go by their estimates, and words come after them.
function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = make("button", {}, ...heading.childNodes);
    heading.append(button);
    button.setAttribute("aria-label", `Sort by ${button.textContent || "this column"}`);
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const text = (row) => textOf(row.cells[column]);
      const number = (row) => parseFloat(text(row).replaceAll(",", ""));
      const byText = (a, b) => sign * text(a).localeCompare(text(b), "en", { numeric: true });
      const byNumber = (a, b) =>
        isNaN(number(a)) - isNaN(number(b)) || sign * (number(a) - number(b)) || byText(a, b);
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort(heading.classList.contains("n") ? byNumber : byText));
    });
  });
}

// On a phone a wide table shows each row as a card, whose cells need their headings.
function labelCells(table) {
  const headings = [...table.tHead.rows[0].cells].map(textOf);
  for (const row of table.tBodies[0].rows) {
    [...row.cells].forEach((cell, column) => (cell.dataset.label = headings[column]));
  }
  table.classList.toggle("wide", headings.length > 3);
}

// An interval's ends get columns of their own. An apostrophe keeps text from being run as a formula.
const WITH_INTERVAL = /^(\S+)(?: pp)? \((\S+) to (\S+)\)$/;
const NUMBER = /^[-+]?[\d,]*\.?\d+(e[-+]?\d+)?%?$/;
function asCsv(table) {
  const [header, ...rows] = [...table.rows].map((row) => [...row.cells].map(textOf));
  const isNumber = [...table.tHead.rows[0].cells].map((cell) => cell.classList.contains("n"));
  const isSplit = header.map((_, at) => isNumber[at] && rows.some((row) => WITH_INTERVAL.test(row[at])));
  const quoted = (text) => `"${text.replace(/^(?='*[=+\-@\t\r])/, "'").replaceAll('"', '""')}"`;
  const cells = (text, at) => {
    const found = isSplit[at] && WITH_INTERVAL.exec(text);
    const unit = found && found[1].endsWith("%") ? "%" : "";
    const parts = found ? [found[1], found[2] + unit, found[3] + unit] : isSplit[at] ? [text, "", ""] : [text];
    return parts.map((part) => {
      if (isNumber[at] && part === "-") return "";
      return isNumber[at] && NUMBER.test(part) ? part.replace(/^\+|,/g, "") : quoted(part);
    });
  };
  const names = header.flatMap((name, at) => (isSplit[at] ? [name, `${name} low`, `${name} high`] : [name]));
  return "\uFEFF" + [names.map(quoted), ...rows.map((row) => row.flatMap(cells))].join("\r\n") + "\r\n";
}

// The rows of such a table are chosen one at a time, and each is shown upright.
function makePicker(holder) {
  const table = holder.querySelector("table");
  const [header, ...rows] = [...table.rows].map((row) => [...row.cells]);
  const choice = make("select", {}, ...rows.map(([name], at) => new Option(textOf(name), at)));
  const shown = make("dl", {});
  const show = () =>
    shown.replaceChildren(
      ...header.slice(1).flatMap((name, at) => [
        make("dt", {}, textOf(name)),
        make("dd", {}, textOf(rows[choice.value][at + 1])),
      ]),
    );
  choice.value = holder.dataset.first;
  choice.addEventListener("change", show);
  show();
  holder.prepend(make("label", {}, `${textOf(header[0])}: `, choice), shown);
}

// The view of one player count hides whatever is only about others. The address keeps the choice.
function offerCounts() {
  const counted = [...document.querySelectorAll("[data-players]")].map((one) => [one, one.dataset.players]);
  for (const table of document.querySelectorAll("table")) {
    [...table.tHead.rows[0].cells].forEach((heading, column) => {
      const count = /^(\d) players?\b/.exec(textOf(heading));
      for (const row of table.rows) {
        if (count) counted.push([row.cells[column], count[1]]);
        if (textOf(heading) === "Players" && row.parentNode !== table.tHead) {
          counted.push([row, textOf(row.cells[column])]);
        }
      }
    });
  }
  const counts = [...new Set(counted.flatMap(([, own]) => own.split(" ")))].sort();
  if (counts.length < 2) return;
  const named = (count) => `${count} player${count === "1" ? "" : "s"}`;
  const choice = make("select", {}, new Option("every player count", ""), ...counts.map((n) => new Option(named(n), n)));
  const show = () => {
    const asked = new URLSearchParams(location.search).get("players");
    choice.value = counts.includes(asked) ? asked : "";
    for (const [element, own] of counted) element.hidden = !["", ...own.split(" ")].includes(choice.value);
    for (const [holder, parts] of [["figure", ".panel"], [".table", "tbody tr"]]) {
      for (const one of document.querySelectorAll(holder)) {
        one.classList.toggle("emptied", !one.querySelector(`${parts}:not([hidden])`));
      }
    }
    document.querySelectorAll(".absent").forEach((note) => note.remove());
    for (const one of document.querySelectorAll(".played[hidden]")) {
      const played = one.dataset.players.replaceAll(" ", " and ");
      one.before(make("p", { className: "absent" }, `This was only played with ${played} at the table.`));
    }
    for (const list of document.querySelectorAll(".claims")) {
      if (list.children.length && !list.querySelector("li:not([hidden])") && !list.closest("[hidden]")) {
        list.before(make("p", { className: "absent" }, `Nothing of this is about ${named(choice.value)}.`));
      }
    }
  };
  choice.addEventListener("change", () => {
    const address = new URL(location);
    address.search = choice.value && `players=${choice.value}`;
    history.pushState(null, "", address);
    show();
  });
  addEventListener("popstate", show);
  show();
  document.querySelector("h1").after(make("label", { className: "counts" }, "Show ", choice));
}

document.querySelectorAll(".picker").forEach(makePicker);
document.querySelectorAll("table").forEach((table, place) => {
  makeSortable(table);
  labelCells(table);
  const save = make("a", { className: "save", href: "#", download: `table-${place + 1}.csv` }, "Save this table as CSV");
  save.addEventListener("click", () => (save.href = URL.createObjectURL(new Blob([asCsv(table)], { type: "text/csv" }))));
  table.parentNode.after(save);
});
offerCounts();

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  folded.forEach((one) => (one.open = true));
  addEventListener("afterprint", () => folded.forEach((one) => (one.open = false)), { once: true });
});
