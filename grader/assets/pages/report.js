// Sorting and searching the table of students. The report reads well without it.

import { matcher, searchable } from "./search.js";

const table = /** @type {HTMLTableElement} */ (document.getElementById("table"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const body = table.tBodies[0];
const rows = [...body.rows];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const keywords = rows.map((row) => searchable(row.dataset.search ?? ""));

/** @returns {void} */
function filter() {
  const matches = matcher(search.value);
  rows.forEach((row, index) => {
    row.hidden = !matches(keywords[index]);
  });
  shown.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

/**
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.rows[0].cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const sorted = [...rows].sort((one, other) => {
    const [first, second] = [one.cells[heading.cellIndex], other.cells[heading.cellIndex]];
    const order = first.dataset.value
      ? Number(first.dataset.value) - Number(second.dataset.value)
      : collator.compare(first.textContent ?? "", second.textContent ?? "");
    return direction * order;
  });
  body.replaceChildren(...sorted);
}

/**
 * @param {string} hash
 * @returns {void}
 */
function openPair(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

for (const heading of table.rows[0].cells) {
  heading.querySelector("button")?.addEventListener("click", () => sortBy(heading));
}
search.addEventListener("input", filter);
addEventListener("hashchange", () => openPair(location.hash));
// A link that is followed a second time does not change the hash.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) openPair(target.hash);
});
filter();
openPair(location.hash);
