// The list of students: who is in it, and in what order.

import { find as search, searchable } from "../pages/search.js";
import { count, element, find, offer } from "./dom.js";

/** @import {Absentee, Class, Row} from "./types.js" */
/** @import {Memory} from "./memory.js" */

/** The list offers shares for this many markers. `--share` takes any number. */
const MOST_MARKERS = 8;
/** Finding a student searches the whole class, so a list need not be longer than this. */
const MOST_ROWS = 200;

const list = find("#students", HTMLUListElement);
/** @type {Map<string, string[]>} What a row's text is found by. It is slow to make for a whole class. */
const searchables = new Map();
/** @type {Map<string, number>} The most pressing that each has been. Nobody loses their place when half done. */
const urgencies = new Map();

/**
 * The marker's section, and their share of that. Keys are in no order that means anything, and are the
 * same in every copy, so the shares are fair and do not overlap.
 * @param {Class} all
 * @param {Memory} memory
 * @returns {Row[]}
 */
export function mine(all, { section, share }) {
  const rows = all.students.filter((row) => !section || row.sections.includes(section));
  if (!share) return rows;
  const [own, parts] = share.split("/").map(Number);
  const keys = [...new Set(rows.map((row) => row.submission))].sort();
  const edge = (/** @type {number} */ part) => Math.round((keys.length * part) / parts);
  const chosen = new Set(keys.slice(edge(own - 1), edge(own)));
  return rows.filter((row) => chosen.has(row.submission));
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
function isHeld(row) {
  return row.open.some((item) => item.holds);
}

/**
 * Those who match, the closest first, since that one is opened and gets the next key's decision.
 * @param {Class} all
 * @param {string} query
 * @returns {(Row | Absentee)[]}
 */
function found(all, query) {
  const findable = [...all.students, ...all.absent].map((one) => {
    const text = [one.who, ...one.ids].join(" ");
    if (!searchables.has(text)) searchables.set(text, searchable(text));
    return { one, names: searchables.get(text) ?? [] };
  });
  const hasTheId = (/** @type {Row | Absentee} */ { ids }) => Number(ids.some((id) => id.toLowerCase() === query.trim().toLowerCase()));
  return search(findable, query).map(({ one }) => one).sort((one, other) => hasTheId(other) - hasTheId(one));
}

/**
 * @param {Class} all
 * @param {string} query
 * @returns {string[]} Those who match, and handed in nothing.
 */
export function absentees(all, query) {
  return query.trim() ? found(all, query).filter((one) => !("key" in one)).map(({ who }) => who) : [];
}

/**
 * Those who are listed, in the order in which they are worked through.
 * @param {Class} all
 * @param {Memory} memory
 * @param {string} query
 * @returns {Row[]}
 */
export function listed(all, memory, query) {
  if (query.trim()) return found(all, query).filter((one) => "key" in one);
  const rows = mine(all, memory);
  if (memory.show === "all") return rows;
  if (memory.show === "held") return rows.filter(isHeld);
  if (memory.show !== "open") return rows.filter((row) => row.faults.includes(memory.show));
  const open = rows.filter((row) => row.open.length);
  for (const { key, open: [first] } of open) urgencies.set(key, Math.min(first.urgency, urgencies.get(key) ?? Infinity));
  // A hold that is settled gives up its place to those that are not.
  return open.sort((one, other) => Number(isHeld(other)) - Number(isHeld(one)) || Number(urgencies.get(one.key)) - Number(urgencies.get(other.key)));
}

/**
 * Fills the three lists of filters, and drops from `memory` a choice that is no longer there.
 * @param {Class} all
 * @param {Memory} memory
 */
export function showFilters(all, memory) {
  /** @type {[string, string][]} */
  const faults = all.faults.map((fault) => [fault.key, `${fault.count}: ${fault.label.replaceAll("`", "")}`]);
  const show = find("#show", HTMLSelectElement);
  offer(show, [["open", "Needs a person"], ["held", "Held marks"], ["all", "Everyone"], ...faults], memory.show);

  const section = find("#section", HTMLSelectElement);
  /** @type {[string, string][]} */
  const sections = all.sections.map((name) => [name, name]);
  offer(section, [["", "All sections"], ...sections], memory.section);
  section.hidden = !sections.length;

  const shares = new Set(memory.share ? [memory.share] : []);
  for (let parts = 2; parts <= MOST_MARKERS; parts++) {
    for (let own = 1; own <= parts; own++) shares.add(`${own}/${parts}`);
  }
  /** @type {[string, string][]} */
  const named = [...shares].map((share) => [share, `Share ${share.replace("/", " of ")}`]);
  offer(find("#share", HTMLSelectElement), [["", "No share: all of them"], ...named], memory.share);
  Object.assign(memory, { show: show.value, section: section.value });

  const notices = find("#notices", HTMLDetailsElement);
  notices.hidden = !all.notices.length;
  find("summary", HTMLElement, notices).textContent = `${count(all.notices.length, "notice")} about the class`;
  find("ul", HTMLElement, notices).replaceChildren(...all.notices.map((notice) => element("li", "", notice)));
}

/**
 * Shows the part of `rows` that is round the current student.
 * @param {Row[]} rows
 * @param {string} current
 * @param {string[]} absent Those who match the search, and handed in nothing.
 */
export function showRows(rows, current, absent) {
  const place = rows.findIndex((row) => row.key === current);
  const start = Math.max(0, Math.min(place - MOST_ROWS / 4, rows.length - MOST_ROWS));
  const shown = rows.slice(start, start + MOST_ROWS);
  const rest = rows.length - start - shown.length;
  list.replaceChildren(...shown.map((row) => element("li", "", rowButton(row, row.key === current))));
  if (rest) list.append(element("li", "", moreButton(`and ${rest} more`, rows[start + shown.length])));
  if (start) list.prepend(element("li", "", moreButton(`${start} before these`, rows[start - 1])));
  list.append(...absent.map((who) => element("li", "absent quiet", who, element("small", "", "handed in nothing"))));
  const [open, held] = [rows.filter((row) => row.open.length).length, rows.filter(isHeld).length];
  find("#count", HTMLElement).textContent = `${count(rows.length, "student")}, ${open} to look at${held ? `, ${held} held` : ""}`;
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Row} row
 * @param {boolean} isCurrent
 * @returns {HTMLButtonElement}
 */
function rowButton(row, isCurrent) {
  const total = element("b", row.provisional ? "quiet" : "", `${row.total ?? "no mark"}${row.provisional ? "?" : ""}`);
  const titles = [...new Set([...(isHeld(row) ? ["held"] : []), ...row.open.map((item) => item.title)])].join(", ");
  const made = element("button", "", element("span", "row", element("span", "", row.who), total), titles && element("small", isHeld(row) ? "held" : "", titles));
  made.value = row.key;
  if (isCurrent) made.ariaCurrent = "true";
  return made;
}

/**
 * @param {string} label
 * @param {Row} row
 * @returns {HTMLButtonElement}
 */
function moreButton(label, row) {
  return Object.assign(element("button", "quiet", label), { value: row.key });
}
