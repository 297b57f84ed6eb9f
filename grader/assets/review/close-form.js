// Closing items: a person has looked, and they leave the queue until the work changes.
// Closing a hold settles it.

import { count, find, offer } from "./dom.js";
import { openDialog, showNotice, whom } from "./forms.js";

/** @import {Context, Entry, Item, Row} from "./types.js" */

const USUAL_REASON = "Looked at, and the mark stands.";

const dialog = find("#close-dialog", HTMLDialogElement);
const which = find("[name=item]", HTMLSelectElement, dialog);
const scope = find("[name=scope]", HTMLSelectElement, dialog);
const reason = find("[name=reason]", HTMLTextAreaElement, dialog);

/**
 * @param {Context} context
 * @returns {Item[]}
 */
function closable({ student }) {
  return student.items.filter((item) => item.is_open && item.can_close);
}

/**
 * A similar pair is one thing to look at, so it is closed for both.
 * @param {Context} context
 * @param {Item} item
 * @param {string} why
 * @returns {Entry[]}
 */
function closing(context, item, why) {
  const [key, close] = item.partner ?? [];
  const other = context.all.students.find((row) => row.key === key && row.open.some((open) => open.key === close));
  const theirs = other ? [{ student: other.key, submission: other.fingerprint, close, reason: why }] : [];
  return [{ ...whom(context), close: item.key, reason: why }, ...theirs];
}

/**
 * Those of the marker's section and share who have this very item open, and this student.
 * @param {Context} context
 * @param {Item} item
 * @returns {Row[]}
 */
export function sharing({ all, mine, student }, item) {
  const isMine = new Set(mine.map((row) => row.key));
  const hasIt = (/** @type {Row} */ row) => !item.partner && isMine.has(row.key) && row.open.some(({ key }) => key === item.key);
  return all.students.filter((row) => row.key === student.key || hasIt(row));
}

/**
 * @param {Context} context
 * @param {Item} item
 * @param {string} [why]
 * @returns {Promise<void>}
 */
export function closeForAll(context, item, why = USUAL_REASON) {
  const rows = sharing(context, item);
  const add = rows.map((row) => ({ student: row.key, submission: row.fingerprint, close: item.key, reason: why }));
  return context.decide({ add }, closed(item), { goOn: true, whom: rows.length > 1 ? `all ${rows.length} who had it` : undefined });
}

/**
 * @param {Item} item
 * @returns {string}
 */
function closed({ holds }) {
  return holds ? "Settled the hold" : "Closed the item";
}

/**
 * The hold that one key settles for all: the first that others share, or else the first.
 * @param {Context} context
 * @returns {Item | undefined}
 */
export function sharedHold(context) {
  const holds = closable(context).filter((item) => item.holds);
  return holds.find((item) => sharing(context, item).length > 1) ?? holds.at(0);
}

/**
 * @param {Context} context
 * @returns {Promise<void>}
 */
export function settleForAll(context) {
  const hold = sharedHold(context);
  return hold ? closeForAll(context, hold) : context.decide({}, "There was no hold to settle");
}

/**
 * Closes all of a student's items, and goes on unless one of them cannot be closed.
 * @param {Context} context
 * @returns {Promise<void>}
 */
export async function accept(context) {
  const { student, decide, say } = context;
  const left = student.items.find((item) => item.is_open && !item.can_close);
  const add = closable(context).flatMap((item) => closing(context, item, USUAL_REASON));
  await decide({ add }, add.length ? "Accepted the mark" : "There was nothing to close", { goOn: true });
  if (left) say(`Still to do for ${student.who}: ${left.message}`);
}

/**
 * @param {Context} context
 * @param {string} [wanted] An item's key.
 */
export function closeItem(context, wanted = "") {
  const items = closable(context);
  if (!items.length) return showNotice(`${context.student.who} has no item that can be closed.`);
  const chosen = () => items[which.selectedIndex];
  which.onchange = () => {
    const all = sharing(context, chosen()).length;
    offer(scope, all > 1 ? [["", "This student"], ["all", `All who have just this item (${count(all, "student")})`]] : [["", "This student"]], "");
  };
  offer(which, items.map((item) => [item.key, item.message.replaceAll("`", "").slice(0, 120)]), wanted);
  which.dispatchEvent(new Event("change"));
  reason.value = USUAL_REASON;
  find("h2", HTMLElement, dialog).textContent = `Close an item: ${context.student.who}`;
  openDialog(dialog, () => {
    const [item, why] = [chosen(), reason.value.trim() || USUAL_REASON];
    return scope.value ? closeForAll(context, item, why) : context.decide({ add: closing(context, item, why) }, closed(item), { goOn: true });
  });
  reason.select();
}
