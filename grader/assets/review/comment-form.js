// Comments: a new one, one that was saved, and a change to a saved one for all who have it.

import { matcher, searchable } from "../pages/search.js";
import { button, count, element, find, offer } from "./dom.js";
import { marksIn, openDialog, scopes, whom } from "./forms.js";

/** @import {Context, SavedComment} from "./types.js" */

const dialog = find("#comment-dialog", HTMLDialogElement);
const text = find("[name=text]", HTMLTextAreaElement, dialog);
const deduct = find("[name=deduct]", HTMLInputElement, dialog);
const scope = find("[name=scope]", HTMLSelectElement, dialog);
const keep = find("[name=keep]", HTMLInputElement, dialog);
const savedList = find("#saved-comments", HTMLElement);

/**
 * @param {HTMLInputElement} input
 * @returns {number | undefined}
 */
function deduction(input) {
  return input.value.trim() ? marksIn(input.value.replace(/^\s*[-−]/, "")) : undefined;
}

/**
 * A name that can be read in the file, and that no other marker's copy will have.
 * @param {string} words
 * @returns {string}
 */
function nameFor(words) {
  const start = words.toLowerCase().match(/[\p{Letter}\p{Number}]{1,12}/gu)?.slice(0, 3) ?? [];
  return [...start, crypto.randomUUID().slice(0, 6)].join("-");
}

/**
 * @param {Context} context
 * @param {{file: string, line: number}} [place] Without one, the comment is on the whole.
 */
export function comment(context, place) {
  const { all, student, submit } = context;
  [text.value, deduct.value, keep.checked] = ["", "", true];
  // Others' code has other lines.
  offer(scope, scopes(context).slice(0, place ? 1 : undefined), "");
  find("h2", HTMLElement, dialog).textContent = place ? `Comment on line ${place.line}` : `Comment for ${student.who}`;
  const entry = () => ({ ...whom(context, scope.value), ...place });
  const use = (/** @type {SavedComment} */ { name }) => submit({ add: [{ ...entry(), saved_comment: name }] }, "Saved the comment");

  const run = openDialog(dialog, () => {
    const wording = { text: text.value.trim(), deduct: deduction(deduct) };
    const same = all.comments.find((saved) => saved.text === wording.text && saved.deduct === (wording.deduct ?? 0));
    if (same) return use(same);
    if (!keep.checked) return submit({ add: [{ ...entry(), comment: wording.text, deduct: wording.deduct }] }, "Saved the comment");
    const name = nameFor(wording.text);
    return submit({ save_comment: { name, ...wording }, add: [{ ...entry(), saved_comment: name }] }, "Saved the comment");
  });
  text.oninput = () => {
    const matches = matcher(text.value);
    const found = all.comments.filter((saved) => matches(searchable(saved.text))).sort((one, other) => other.uses - one.uses);
    savedList.replaceChildren(...found.map((saved) => {
      const change = () => {
        dialog.close();
        changeSaved(context, saved);
      };
      const chosen = button(label(saved), () => run(() => use(saved)), { className: "use" });
      const changing = button("Change", change, { className: "small" });
      // Tab passes them by, or what is typed for the deduction would choose a saved comment instead.
      chosen.tabIndex = changing.tabIndex = -1;
      return element("li", "row", chosen, changing);
    }));
  };
  text.dispatchEvent(new Event("input"));
}

/**
 * @param {SavedComment} saved
 * @returns {string}
 */
export function label({ text, deduct, uses }) {
  return `${text}${deduct ? ` (−${deduct})` : ""} · ${count(uses, "student")}`;
}

/**
 * @param {Context} context
 * @param {SavedComment} saved
 */
export function changeSaved({ all, submit }, saved) {
  const wording = find("#wording-dialog", HTMLDialogElement);
  const words = find("[name=text]", HTMLTextAreaElement, wording);
  const marks = find("[name=deduct]", HTMLInputElement, wording);
  [words.value, marks.value] = [saved.text, saved.deduct ? String(saved.deduct) : ""];
  find("#wording-reach", HTMLElement).textContent = `This changes it for everyone who has it: ${count(saved.uses, "student")}.`;
  openDialog(wording, () => {
    const changed = { name: saved.name, text: words.value.trim(), deduct: deduction(marks) };
    return submit({ save_comment: changed, seen: all.comments.map(({ id }) => id) }, "Changed the saved comment");
  });
}

savedList.addEventListener("keydown", ({ key, target }) => {
  if (!(target instanceof Element)) return;
  const beside = { ArrowRight: target.nextElementSibling, ArrowLeft: target.previousElementSibling }[key];
  if (beside instanceof HTMLButtonElement) beside.focus();
});

// The arrows lead from the text through the saved comments.
dialog.addEventListener("keydown", (event) => {
  const stops = [text, ...savedList.querySelectorAll("button.use")];
  const place = stops.findIndex((stop) => stop === event.target);
  const isInText = event.target === text && text.selectionEnd < text.value.length;
  const next = stops[place + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
  if (place < 0 || isInText || !(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
});
