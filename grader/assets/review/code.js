// The student's code, with the grader's notes and the markers' comments at their lines.

import { button, element, find, prose } from "./dom.js";

/** @import {Context, Student} from "./types.js" */

const pane = find("#code", HTMLElement);
/** @type {HTMLElement[]} */
let lines = [];
let chosen = -1;

/**
 * @param {Context} context
 * @param {boolean} isAnother Whether it was somebody else's code that was shown before.
 */
export function showCode(context, isAnother) {
  const { student } = context;
  const pairs = student.pairs.map((pair) => {
    const body = element("div", "");
    // The server has escaped the students' text, here and in the lines below.
    body.innerHTML = pair.html;
    const members = pair.members.map(({ key, who, handed_in }) => element("p", "row",
      element("span", "", `${who}, handed in ${handed_in ?? (key ? "at no recorded time" : "in an earlier term")}`),
      key && key !== student.key && button("Open", () => context.open(key), { className: "small" })));
    return element("section", "card", element("h3", "", "Similar work"), ...members, body);
  });
  const files = student.files.map((file) => listing(context, file));
  const nothing = files.length ? [] : [element("p", "quiet", "There is no code to show.")];
  pane.replaceChildren(...pairs, ...files, ...nothing);
  lines = [...pane.querySelectorAll("div")].filter((line) => line.dataset.file);
  if (isAnother) chosen = pairs.length ? -1 : lineAtFault(student);
  lines[chosen]?.classList.add("chosen");
  if (isAnother) pane.scrollTop = chosen < 0 ? 0 : lines[chosen].offsetTop - pane.offsetTop - pane.clientHeight / 4;
}

/**
 * Where to begin reading: the first error, or the panic or the function that a failed test names.
 * @param {Student} student
 * @returns {number} A place in `lines`, or -1.
 */
function lineAtFault({ errors, tests }) {
  const reason = tests.find((test) => !test.passed)?.reason.map(({ text }) => text).join("\n") ?? "";
  const panic = /(?:src\/)?(\S+\.rs):(\d+)/.exec(reason);
  const [file, number] = errors[0]?.line ? [errors[0].file, errors[0].line] : [panic?.[1], panic?.[2]];
  const named = /`(?:\w+::)*(\w+)`/.exec(reason)?.[1];
  const place = lines.findIndex(({ dataset }) => dataset.file === file && dataset.line === String(number));
  return place >= 0 || !named ? place : lines.findIndex((line) => new RegExp(`\\bfn ${named}\\b`).test(line.textContent ?? ""));
}

export function clearCode() {
  pane.replaceChildren();
  lines = [];
}

/**
 * @param {Context} context
 * @param {Student["files"][number]} file
 * @returns {HTMLElement}
 */
function listing(context, file) {
  const notes = notesByLine(context, file.name);
  const body = element("div", "listing");
  file.lines.forEach((html, index) => {
    if (html === null && !notes.has(index + 1)) return;
    const line = element("div", "");
    line.innerHTML = html ?? "";
    Object.assign(line.dataset, { file: file.name, line: index + 1 });
    body.append(line, ...(notes.get(index + 1) ?? []));
  });
  if (file.is_cut) body.append(element("p", "hint", "The rest is too long to show."));
  return element("section", "", element("h3", "", file.name), body);
}

/**
 * @param {Context} context
 * @param {string} file
 * @returns {Map<?number, HTMLElement[]>}
 */
function notesByLine({ student, decide, attempt }, file) {
  /** @type {Map<?number, HTMLElement[]>} */
  const notes = new Map();
  const add = (/** @type {{file: ?string, line: ?number}} */ place, /** @type {HTMLElement} */ note) => {
    if (place.file === file) notes.set(place.line, [...(notes.get(place.line) ?? []), note]);
  };
  for (const error of student.errors) add(error, element("p", "hint", ...prose(error.text.split("\n")[0])));
  for (const finding of student.findings) add(finding, element("p", "hint", ...prose(finding.message)));
  for (const { id, comment, outcome } of student.decisions) {
    if (!comment || outcome !== "applied") continue;
    const remove = button("Remove", () => attempt(() => decide({ withdraw: [id] }, "Removed the comment")), { className: "small" });
    const words = element("span", "", ...prose(comment.text), comment.deduct > 0 && element("b", "bad", ` −${comment.deduct}`));
    add(comment, element("p", "hint comment row", words, remove));
  }
  return notes;
}

/** @param {number} place */
function choose(place) {
  lines[chosen]?.classList.remove("chosen");
  chosen = Math.max(0, Math.min(place, lines.length - 1));
  lines[chosen]?.classList.add("chosen");
  lines[chosen]?.scrollIntoView({ block: "nearest" });
}

/** @param {number} steps */
export function moveLine(steps) {
  choose(chosen + steps);
}

export function nextNote() {
  const noted = lines.flatMap((line, place) => (line.nextElementSibling?.matches(".hint") ? [place] : []));
  if (noted.length) choose(noted.find((place) => place > chosen) ?? noted[0]);
}

/**
 * Chooses the line that was clicked, unless text was being selected.
 * @param {EventTarget | null} target
 * @returns {boolean}
 */
export function chooseClicked(target) {
  const place = lines.findIndex((line) => target instanceof Node && line.contains(target));
  if (place < 0 || getSelection()?.isCollapsed === false) return false;
  choose(place);
  return true;
}

/**
 * The chosen line. With none, the first that is in sight is chosen.
 * @returns {{file: string, line: number} | undefined} Nothing, if there is no code.
 */
export function lineToComment() {
  const top = Math.max(0, pane.getBoundingClientRect().top);
  if (!lines[chosen]) choose(lines.findIndex((line) => line.getBoundingClientRect().top >= top));
  const { file, line } = lines[chosen]?.dataset ?? {};
  return file ? { file, line: Number(line) } : undefined;
}
