// What the dialogs have in common.

import { count, find } from "./dom.js";
import { inTurn } from "./turns.js";

/** @import {Context, Entry} from "./types.js" */

/** As many as the overrides file takes. */
const MOST_DECIMALS = 6;

// Chromium leaves the focus in a closed dialog until it next draws the page. A key that is pressed
// meanwhile would be lost there, or would send the form again.
new MutationObserver(() => {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest("dialog:not([open])")) focused.blur();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/**
 * Opens a dialog. It stays open, with all that was typed, unless `save` succeeds.
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<void>} save
 * @returns {(work: () => Promise<void>) => Promise<void>} Does other work in the place of `save`.
 */
export function openDialog(dialog, save) {
  const form = find("form", HTMLFormElement, dialog);
  const problem = find("[role=alert]", HTMLElement, dialog);
  const run = async (/** @type {() => Promise<void>} */ work) => {
    if (dialog.ariaBusy === "true") return;
    dialog.ariaBusy = "true";
    await inTurn(async () => {
      try {
        await work();
        dialog.close();
      } finally {
        dialog.ariaBusy = null;
      }
    }).catch((error) => (problem.textContent = error.message));
  };
  problem.textContent = "";
  form.onsubmit = (event) => {
    event.preventDefault();
    run(save);
  };
  // Shift and Enter begins a new line.
  form.onkeydown = (event) => {
    const isNewLine = event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (event.key !== "Enter" || isNewLine || event.isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) run(save);
  };
  find("[data-cancel]", HTMLButtonElement, dialog).onclick = () => dialog.close();
  dialog.showModal();
  return run;
}

/**
 * Stands in for a dialog that has nothing to offer, so that what is typed for it is not taken for keys.
 * @param {string} message
 */
export function showNotice(message) {
  const dialog = find("#notice-dialog", HTMLDialogElement);
  find("p", HTMLElement, dialog).textContent = message;
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    dialog.close();
  };
  dialog.showModal();
}

/**
 * A number of marks as it may be typed: "1.5" or "1,5".
 * @param {string} typed
 * @param {number} most
 * @returns {number}
 */
export function marksIn(typed, most) {
  const [number, decimals = ""] = /^(?=.*\d)\d*(?:[.,](\d*?)0*)?$/.exec(typed.trim()) ?? [];
  if (!number) throw new Error("Give the marks as a number, such as 1.5.");
  if (decimals.length > MOST_DECIMALS) throw new Error(`Give the marks with at most ${MOST_DECIMALS} decimal places.`);
  const marks = Number(number.replace(",", "."));
  if (marks > most) throw new Error(`${number} is more than the ${most} that this is worth.`);
  return marks;
}

/**
 * Whom a decision can be for: this student, one of their group, those who share a fault with them, or everyone.
 * @param {Context} context
 * @param {number} [test] The test whose marks it sets, if it does.
 * @returns {[string, string][]}
 */
export function scopes({ student, all }, test) {
  /** @type {[string, string][]} */
  const groups = student.faults.flatMap(({ key, label, count: having, tests }) => {
    const reach = test ? tests.find(([number]) => number === test)?.[1] : having;
    return reach ? [[key, `Everyone who ${label.replaceAll("`", "")} (${count(reach, "student")})`]] : [];
  });
  return [...student.audiences, ...groups, ["*", `The whole class (${count(all.students.length, "student")})`]];
}

/**
 * The keys of an entry that say whom it is for.
 * @param {Context} context
 * @param {string} [scope]
 * @returns {Entry}
 */
export function whom({ student }, scope = student.key) {
  if (student.audiences.some(([key]) => key === scope)) return { student: scope, submission: student.fingerprint };
  return { student: "*", fault: scope === "*" ? undefined : scope };
}

/**
 * The same in words, if it is not just this student. It names nobody.
 * @param {Context} context
 * @param {HTMLSelectElement} scope
 * @returns {string | undefined}
 */
export function inWords({ student }, scope) {
  const label = scope.selectedOptions[0].label;
  if (scope.value === student.key) return undefined;
  return label.startsWith("Only ") ? "one member of the group" : label[0].toLowerCase() + label.slice(1);
}
