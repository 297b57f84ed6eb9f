// Setting marks and waiving penalties.

import { find, offer } from "./dom.js";
import { marksIn, openDialog, scopes, whom } from "./forms.js";

/** @import {Context, Entry} from "./types.js" */

/**
 * One thing that can be changed. A waiver has no marks.
 * @typedef {object} Part
 * @property {string} label
 * @property {(marks: number) => Entry} entry
 * @property {?number} [marks]
 * @property {number} [max]
 * @property {number} [test]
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
    found.set(`criterion ${name}`, { label: name, marks, max, entry: (marks) => ({ criterion: name, marks }) });
  }
  for (const { rule, title } of student.penalties) {
    found.set(`waive ${rule}`, { label: `Waive the penalty for ${title.toLowerCase()}`, entry: () => ({ waive: rule }) });
  }
  const isForAll = student.decisions.some((one) => one.subject === "Deduction(None)" && one.shared_with && !one.withdrawn);
  found.set("deduct", { label: `Set the deduction${isForAll ? ", in place of the one for the whole class" : ""}`, max: all.max, entry: (deduct) => ({ deduct }) });
  found.set("cap", { label: "Cap the total", max: all.max, entry: (cap) => ({ cap }) });
  found.set("total", { label: "Set the total", marks: student.total, max: all.max, entry: (total) => ({ total }) });
  return found;
}

/**
 * @param {Context} context
 * @param {string} [wanted] A key of `parts`. Without one, the likeliest is chosen.
 */
export function changeMarks(context, wanted) {
  const { student, submit } = context;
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
    offer(scope, scopes(context, part.test), scope.value);
  };
  offer(what, [...choices].map(([key, part]) => [key, part.label]), wanted ?? likeliest);
  [scope.value, reason.value] = ["", ""];
  what.dispatchEvent(new Event("change"));
  find("h2", HTMLElement, dialog).textContent = `Change marks: ${student.who}`;

  openDialog(dialog, () => {
    const part = chosen();
    const change = part.entry(part.max === undefined ? 0 : marksIn(marks.value));
    const entry = { ...whom(context, scope.value), ...change, reason: reason.value.trim() || undefined };
    return submit({ add: [entry], seen: student.decisions.map(({ id }) => id) }, `Saved “${part.label}”`);
  });
  (chosen().max === undefined ? reason : marks).select();
}

/**
 * Marks a criterion, and goes on to the next student if nothing else is left to do for this one.
 * @param {Context} context
 * @param {string} criterion
 * @param {{marks: number, text?: string}} level
 * @returns {Promise<void>}
 */
export function markCriterion(context, criterion, { marks, text }) {
  const { student, decide } = context;
  const unmarked = student.criteria.filter((one) => one.marks === null).map((one) => one.name);
  const isLast = unmarked.length === 1 && unmarked[0] === criterion && student.items.filter((item) => item.is_open).length === 1;
  const add = [{ ...whom(context), criterion, marks, reason: text }];
  return decide({ add, seen: student.decisions.map(({ id }) => id) }, `Marked ${criterion} ${marks}`, isLast);
}

/**
 * What a digit does: it gives that level of the next criterion, or that mark if there are no levels.
 * @param {Context} context
 * @param {number} digit
 */
export async function markByDigit(context, digit) {
  const next = context.student.criteria.find((criterion) => criterion.marks === null);
  const levels = context.all.criteria.find((criterion) => criterion.name === next?.name)?.levels ?? [];
  const level = levels.length ? levels[digit - 1] : { marks: digit };
  if (next && level) await markCriterion(context, next.name, level);
}
