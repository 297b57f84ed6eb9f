// Sorting and searching the table of students. The report reads well without it.

import { find, searchable } from "./search.js";

const table = /** @type {HTMLTableElement} */ (document.getElementById("table"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const body = table.tBodies[0];
const rows = [...body.rows];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
/** Those who handed in nothing are listed only when they are looked for. */
const absent = [...table.tBodies[1].rows];
const everyone = [...rows, ...absent].map((row) => ({ row, names: searchable(row.dataset.names ?? ""), labels: searchable(row.dataset.labels ?? "") }));

/**
 * How the table is shown. It is kept in the browser's history, so that Back returns to it.
 * @typedef {object} View
 * @property {string} query
 * @property {number | null} column the one that is sorted by
 * @property {boolean} descending
 */

/** @type {View} */
let view = { query: "", column: null, descending: false };

/** @returns {void} */
function filter() {
  const found = new Set(view.query.trim() ? find(everyone, view.query).map(({ row }) => row) : rows);
  for (const { row } of everyone) row.hidden = !found.has(row);
  const [present, missing] = [rows, absent].map((some) => some.filter((row) => found.has(row)).length);
  shown.textContent = `${present} of ${rows.length}${missing ? `, and ${missing} who handed in nothing` : ""}`;
  shown.dataset.query = view.query.trim();
}

/** @returns {void} */
function sort() {
  const { column, descending } = view;
  for (const heading of table.rows[0].cells) {
    const direction = descending ? "descending" : "ascending";
    heading.ariaSort = heading.cellIndex === column ? direction : null;
  }
  const sorted = [...rows].sort((one, other) => {
    if (column === null) return 0;
    const [first, second] = [one.cells[column], other.cells[column]];
    const order = first.dataset.value
      ? Number(first.dataset.value) - Number(second.dataset.value)
      : collator.compare(first.textContent ?? "", second.textContent ?? "");
    return descending ? -order : order;
  });
  body.replaceChildren(...sorted);
}

/**
 * @param {Partial<View>} changes
 * @returns {void}
 */
function show(changes) {
  const before = view;
  view = { ...view, ...changes };
  if (search.value !== view.query) search.value = view.query;
  filter();
  if (view.column !== before.column || view.descending !== before.descending) sort();
  history.replaceState(view, "");
}

/**
 * @param {string} hash
 * @returns {void}
 */
function openPair(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

for (const { cellIndex: column, firstElementChild: button } of table.rows[0].cells) {
  button?.addEventListener("click", () => show({ column, descending: column === view.column && !view.descending }));
}
search.addEventListener("input", () => show({ query: search.value }));
// A link within the page adds an entry to the history, which takes the view as it is.
addEventListener("hashchange", () => {
  show({});
  openPair(location.hash);
});
// A link that is followed a second time does not change the hash.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) openPair(target.hash);
});
show(history.state ?? {});
openPair(location.hash);
