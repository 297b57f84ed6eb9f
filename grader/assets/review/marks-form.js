// Setting marks and waiving penalties.

import { find, offer } from "./dom.js";
import { inWords, marksIn, openDialog, scopes, showNotice, whom } from "./forms.js";

/** @import {Context, Criterion, Entry, Level} from "./types.js" */

/**
 * One thing that can be changed. A waiver has no marks.
 * @typedef {object} Part
 * @property {string} label
 * @property {(marks: number) => Entry} entry
 * @property {?number} [marks]
 * @property {number} [max]
 * @property {number} [test]
 * @property {Level[]} [levels]
 */

const dialog = find("#marks-dialog", HTMLDialogElement);
const what = find("[name=what]", HTMLSelectElement, dialog);
const marks = find("[name=marks]", HTMLInputElement, dialog);
const scope = find("[name=scope]", HTMLSelectElement, dialog);
const reason = find("[name=reason]", HTMLTextAreaElement, dialog);

/**
 * @param {Context} context
 * @returns {Map<string, Part>}
 */
function parts({ student, all }) {
  /** @type {Map<string, Part>} */
  const found = new Map();
  for (const { number, title, marks, max, passed } of student.tests) {
    const label = `Test ${number}${passed ? "" : ", failed"}: ${title.replaceAll("`", "")}`;
    found.set(`test ${number}`, { label, marks, max, test: number, entry: (marks) => ({ test: number, marks }) });
  }
  if (student.style.max) found.set("style", { label: "Style", ...student.style, entry: (style) => ({ style }) });
  for (const { name, marks, max } of student.criteria) {
    const levels = all.criteria.find((criterion) => criterion.name === name)?.levels;
    found.set(`criterion ${name}`, { label: name, marks, max, levels, entry: (marks) => ({ criterion: name, marks }) });
  }
  for (const { rule, title } of student.penalties) {
    found.set(`waive ${rule}`, { label: `Waive the penalty for ${title.toLowerCase()}`, entry: () => ({ waive: rule }) });
  }
  const isForAll = student.decisions.some((one) => one.is_deduction && one.shared_with === "everyone" && !one.withdrawn);
  found.set("deduct", { label: `Set the deduction${isForAll ? ", in place of the one for the whole class" : ""}`, max: all.max, entry: (deduct) => ({ deduct }) });
  found.set("cap", { label: "Cap the total", max: all.max, entry: (cap) => ({ cap }) });
  found.set("total", { label: "Set the total", marks: student.total, max: all.max, entry: (total) => ({ total }) });
  return found;
}

/**
 * @param {Context} context
 * @param {string} [wanted] A key of `parts`. Without one, the likeliest is chosen.
 * @param {string} [typed] The start of the marks, if the marker has begun to type them.
 */
export function changeMarks(context, wanted, typed) {
  const { student, decide } = context;
  const choices = parts(context);
  const failed = student.tests.find((test) => !test.passed);
  const unmarked = student.criteria.find((criterion) => criterion.marks === null);
  const likeliest = failed ? `test ${failed.number}` : unmarked ? `criterion ${unmarked.name}` : "total";
  const chosen = () => /** @type {Part} */ (choices.get(what.value));
  what.onchange = () => {
    const part = chosen();
    marks.value = String(part.marks ?? "");
    find("label:has([name=marks])", HTMLElement, dialog).hidden = part.max === undefined;
    find("#out-of", HTMLElement).textContent = `of ${part.max}`;
    find("#levels", HTMLElement).textContent = (part.levels ?? []).map((level) => `${level.marks}: ${level.text}`).join("\n");
    offer(scope, scopes(context, part.test), scope.value);
  };
  offer(what, [...choices].map(([key, part]) => [key, part.label]), wanted ?? likeliest);
  [scope.value, reason.value] = ["", ""];
  what.dispatchEvent(new Event("change"));
  find("h2", HTMLElement, dialog).textContent = `Change marks: ${student.who}`;

  openDialog(dialog, () => {
    const part = chosen();
    const given = part.max === undefined ? 0 : marksIn(marks.value, part.max);
    const why = reason.value.trim() || part.levels?.find((level) => level.marks === given)?.text;
    const add = [{ ...whom(context, scope.value), ...part.entry(given), reason: why }];
    const said = part.levels ? `Marked ${part.label} ${given}` : `Saved “${part.label}”${part.max === undefined ? "" : ` as ${given}`}`;
    return decide({ add, seen: student.decisions.map(({ id }) => id) }, said, { goOn: Boolean(typed), whom: inWords(context, scope) });
  });
  (chosen().max === undefined ? reason : marks).select();
  if (typed) marks.setRangeText(typed, 0, marks.value.length, "end");
}

/**
 * Marks a criterion, and goes on to the next student if that was all that was left to do for this one.
 * @param {Context} context
 * @param {string} criterion
 * @param {Level} level
 * @returns {Promise<void>}
 */
export function markCriterion(context, criterion, { marks, text }) {
  const { student, decide } = context;
  const goOn = student.criteria.some((one) => one.name === criterion && one.marks === null);
  const add = [{ ...whom(context), criterion, marks, reason: text }];
  return decide({ add, seen: student.decisions.map(({ id }) => id) }, `Marked ${criterion} ${marks}`, { goOn });
}

/**
 * The key that gives a level at once. It is the level's mark, if that is a digit which begins no other
 * level, and no whole mark that the criterion allows.
 * @param {Criterion} criterion
 * @param {Level} level
 * @returns {string | undefined}
 */
export function keyOf({ marks: most, levels }, level) {
  const digit = String(level.marks);
  const beginsAnother = levels.some((other) => other !== level && String(other.marks).startsWith(digit));
  return /^\d$/.test(digit) && !beginsAnother && (digit === "0" || level.marks * 10 > most) ? digit : undefined;
}

/**
 * A digit is the mark for the next criterion, or else the start of that mark, which a dialog takes.
 * @param {Context} context
 * @param {string} typed
 * @returns {Promise<string | undefined>} The criterion, if it was marked at once.
 */
export async function markByDigit(context, typed) {
  const { student, all } = context;
  const unmarked = student.criteria.find((one) => one.marks === null);
  const criterion = all.criteria.find(({ name }) => name === unmarked?.name) ?? all.criteria.at(0);
  if (!criterion) return void showNotice("A digit marks a criterion, and this assignment has none. The key m changes other marks.");
  const level = unmarked && criterion.levels.find((one) => keyOf(criterion, one) === typed);
  if (!level) return void changeMarks(context, `criterion ${criterion.name}`, typed);
  await markCriterion(context, criterion.name, level);
  return criterion.name;
}
