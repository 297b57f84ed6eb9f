// Closing items: a person has looked, and they leave the queue until the work changes.

import { count, find, offer } from "./dom.js";
import { openDialog, whom } from "./forms.js";

/** @import {Context, Entry, Item} from "./types.js" */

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
 * Closes all of a student's items, and goes on unless one of them cannot be closed.
 * @param {Context} context
 * @returns {Promise<void>}
 */
export async function accept(context) {
  const { student, decide, say } = context;
  const left = student.items.find((item) => item.is_open && !item.can_close);
  const add = closable(context).flatMap((item) => closing(context, item, USUAL_REASON));
  await decide({ add }, "Accepted the mark", !left);
  if (left) say(`Still to do for ${student.who}: ${left.message}`);
}

/**
 * @param {Context} context
 * @param {string} [wanted] An item's key.
 */
export function closeItem(context, wanted = "") {
  const items = closable(context);
  if (!items.length) return;
  const chosen = () => items[which.selectedIndex];
  const sharing = () => context.mine.filter((row) => row.open.some((item) => item.key === chosen().key));
  which.onchange = () => {
    const all = chosen().partner ? 0 : sharing().length;
    offer(scope, all > 1 ? [["", "This student"], ["all", `All who have just this item (${count(all, "student")})`]] : [["", "This student"]], "");
  };
  offer(which, items.map((item) => [item.key, item.message.replaceAll("`", "").slice(0, 120)]), wanted);
  which.dispatchEvent(new Event("change"));
  reason.value = USUAL_REASON;
  openDialog(dialog, () => {
    const [item, why] = [chosen(), reason.value.trim() || USUAL_REASON];
    const forAll = () => sharing().map((row) => ({ student: row.key, submission: row.fingerprint, close: item.key, reason: why }));
    const isLast = context.student.items.filter((one) => one.is_open).length === 1;
    return context.submit({ add: scope.value ? forAll() : closing(context, item, why) }, "Closed the item", isLast);
  });
  reason.select();
}
