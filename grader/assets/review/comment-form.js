// Comments: a new one, one that was saved, and a change to a saved one for all who have it.

import { find as search, searchable } from "../pages/search.js";
import { button, count, element, find, offer } from "./dom.js";
import { inWords, marksIn, openDialog, scopes, whom } from "./forms.js";

/** @import {Action, Context, SavedComment} from "./types.js" */

const dialog = find("#comment-dialog", HTMLDialogElement);
const text = find("[name=text]", HTMLTextAreaElement, dialog);
const deduct = find("[name=deduct]", HTMLInputElement, dialog);
const line = find("[name=line]", HTMLInputElement, dialog);
const scope = find("[name=scope]", HTMLSelectElement, dialog);
const keep = find("[name=keep]", HTMLInputElement, dialog);
const savedList = find("#saved-comments", HTMLElement);

/**
 * @param {HTMLInputElement} input
 * @param {number} most
 * @returns {number | undefined}
 */
function deduction(input, most) {
  return input.value.trim() ? marksIn(input.value.replace(/^\s*[-−]/, ""), most) : undefined;
}

/**
 * @param {Context} context
 * @param {string} file
 * @returns {number}
 */
function lineIn({ student }, file) {
  const [number, last] = [Number(line.value), student.files.find(({ name }) => name === file)?.lines.length ?? 0];
  if (!Number.isInteger(number) || number < 1 || number > last) throw new Error(`Give a line from 1 to ${last}.`);
  return number;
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
  const { all, student, decide } = context;
  [text.value, deduct.value, keep.checked, line.value] = ["", "", true, String(place?.line ?? "")];
  // Others' code has other lines.
  offer(scope, scopes(context).slice(0, place ? student.audiences.length : undefined), "");
  find("h2", HTMLElement, dialog).textContent = `Comment for ${student.who}`;
  find("label:has([name=line])", HTMLElement, dialog).hidden = !place;
  find("#line-of", HTMLElement).textContent = `of ${place?.file}`;
  const entry = () => ({ ...whom(context, scope.value), ...(place && { file: place.file, line: lineIn(context, place.file) }) });
  const submit = (/** @type {Action} */ action) => decide(action, "Saved the comment", { whom: inWords(context, scope) });
  const use = (/** @type {SavedComment} */ { name }) => submit({ add: [{ ...entry(), saved_comment: name }] });

  const run = openDialog(dialog, () => {
    const wording = { text: text.value.trim(), deduct: deduction(deduct, all.max) };
    const same = all.comments.find((saved) => saved.text === wording.text && saved.deduct === (wording.deduct ?? 0));
    if (same) return use(same);
    if (!keep.checked) return submit({ add: [{ ...entry(), comment: wording.text, deduct: wording.deduct }] });
    const name = nameFor(wording.text);
    return submit({ save_comment: { name, ...wording }, add: [{ ...entry(), saved_comment: name }] });
  });
  text.oninput = () => {
    const found = search(all.comments.map((saved) => ({ ...saved, names: searchable(saved.text) })), text.value).sort((one, other) => other.uses - one.uses);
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
export function changeSaved({ all, decide }, saved) {
  const wording = find("#wording-dialog", HTMLDialogElement);
  const words = find("[name=text]", HTMLTextAreaElement, wording);
  const marks = find("[name=deduct]", HTMLInputElement, wording);
  [words.value, marks.value] = [saved.text, saved.deduct ? String(saved.deduct) : ""];
  find("#wording-reach", HTMLElement).textContent = `This changes it for everyone who has it: ${count(saved.uses, "student")}.`;
  openDialog(wording, () => {
    const changed = { name: saved.name, text: words.value.trim(), deduct: deduction(marks, all.max) };
    return decide({ save_comment: changed, seen: all.comments.map(({ id }) => id) }, "Changed the saved comment", { whom: "all who have it" });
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
