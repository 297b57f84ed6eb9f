// What each key does.

import { accept, closeItem, settleForAll } from "./close-form.js";
import { lineToComment, moveLine, nextNote } from "./code.js";
import { comment } from "./comment-form.js";
import { settleEarlier } from "./decisions.js";
import { find } from "./dom.js";
import { showNotice } from "./forms.js";
import { changeMarks, markByDigit } from "./marks-form.js";

/** @import {Review} from "./review.js" */
/** @import {Context} from "./types.js" */

const search = find("#search", HTMLInputElement);

/**
 * The level that the last key gave. A decimal point shows that it was only the start of a mark, and takes it back.
 * @type {{criterion: string, digit: string} | undefined}
 */
let lastLevel;
addEventListener("click", () => (lastLevel = undefined));

/**
 * @param {Review} review
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
export function commandOf(review, { key, shiftKey, repeat, target }) {
  if (key === "/") {
    lastLevel = undefined;
    return () => search.select();
  }
  if (key === "Escape") return search.value ? () => review.endSearch() : undefined;
  if (target instanceof HTMLSelectElement && key.startsWith("Arrow")) return undefined;
  const level = lastLevel;
  // A key that is held down must not decide about one student after another.
  const withStudent = (/** @type {(context: Context) => unknown} */ work) => () => {
    const context = review.context;
    return repeat || (context ? work(context) : showNotice("No student is open."));
  };
  const byDigit = withStudent(async (context) => {
    const criterion = await markByDigit(context, key);
    if (criterion) lastLevel = { criterion, digit: key };
  });
  const byPoint = async () => {
    if (level) await review.undo({ isQuiet: true });
    const goOnTyping = (/** @type {Context} */ context) =>
      level ? changeMarks(context, `criterion ${level.criterion}`, `${level.digit}.`) : markByDigit(context, "0.");
    await withStudent(goOnTyping)();
  };
  const work = /^\d$/.test(key) ? byDigit : {
    ".": byPoint,
    ",": byPoint,
    j: () => review.open(review.neighbour(1)),
    k: () => review.open(review.neighbour(-1)),
    a: withStudent(accept),
    s: withStudent(settleForAll),
    y: withStudent((context) => settleEarlier(context, true)),
    d: withStudent((context) => settleEarlier(context, false)),
    x: withStudent(closeItem),
    m: withStudent(changeMarks),
    c: withStudent(comment),
    l: withStudent((context) => comment(context, lineToComment())),
    n: nextNote,
    u: () => repeat || review.undo(),
    ArrowDown: () => moveLine(shiftKey ? 10 : 1),
    ArrowUp: () => moveLine(shiftKey ? -10 : -1),
    "?": () => find("#help-dialog", HTMLDialogElement).showModal(),
  }[key];
  return work && (() => {
    lastLevel = undefined;
    review.attempt(work);
  });
}
