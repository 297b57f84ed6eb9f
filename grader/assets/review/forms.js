// What the dialogs have in common.

import { count, find } from "./dom.js";

/** @import {Context, Entry} from "./types.js" */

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
  let isSaving = false;
  const run = async (/** @type {() => Promise<void>} */ work) => {
    if (isSaving) return;
    isSaving = true;
    try {
      await work();
      dialog.close();
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : String(error);
    }
    isSaving = false;
  };
  problem.textContent = "";
  form.onsubmit = (event) => {
    event.preventDefault();
    run(save);
  };
  // Shift and Enter begins a new line.
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    run(save);
  };
  find("[data-cancel]", HTMLButtonElement, dialog).onclick = () => dialog.close();
  dialog.showModal();
  return run;
}

/**
 * A number of marks as it may be typed: "1.5" or "1,5".
 * @param {string} typed
 * @returns {number}
 */
export function marksIn(typed) {
  if (!/^(\d+[.,]?\d*|[.,]\d+)$/.test(typed.trim())) throw new Error("Give the marks as a number, such as 1.5.");
  return Number(typed.trim().replace(",", "."));
}

/**
 * Whom a decision can be for: this student, those who share a fault with them, or everyone.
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
  return [["", "This student"], ...groups, ["*", `The whole class (${count(all.students.length, "student")})`]];
}

/**
 * The keys of an entry that say whom it is for.
 * @param {Context} context
 * @param {string} scope
 * @returns {Entry}
 */
export function whom({ student }, scope = "") {
  if (!scope) return { student: student.key, submission: student.fingerprint };
  return { student: "*", fault: scope === "*" ? undefined : scope };
}
