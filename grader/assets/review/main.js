// Starts the review, and connects the keys and the controls to it.

import { getClass, takeKey } from "./api.js";
import { accept, closeItem } from "./close-form.js";
import { chooseClicked, chosenLine, moveLine, nextNote } from "./code.js";
import { comment } from "./comment-form.js";
import { find } from "./dom.js";
import { changeMarks, markByDigit } from "./marks-form.js";
import { Review, showProblem } from "./review.js";

/** @import {Context} from "./types.js" */

/** How often the server is asked whether anything has changed. */
const PAUSE_MILLISECONDS = 1000;

const search = find("#search", HTMLInputElement);
const help = find("#help-dialog", HTMLDialogElement);

/** @returns {boolean} */
function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * What a key does, if anything.
 * @param {Review} review
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function command(review, { key, shiftKey, repeat }) {
  // A key that is held down must not decide about one student after another.
  const withStudent = (/** @type {(context: Context) => unknown} */ work) => () => {
    const context = review.context;
    return context && !repeat && work(context);
  };
  if (/^\d$/.test(key)) return withStudent((context) => markByDigit(context, Number(key)));
  return {
    j: () => review.open(review.neighbour(1)),
    k: () => review.open(review.neighbour(-1)),
    a: withStudent(accept),
    x: withStudent(closeItem),
    m: withStudent(changeMarks),
    c: withStudent(comment),
    l: withStudent((context) => (chosenLine() ? comment(context, chosenLine()) : moveLine(1))),
    n: nextNote,
    u: () => repeat || review.undo(),
    ArrowDown: () => moveLine(shiftKey ? 10 : 1),
    ArrowUp: () => moveLine(shiftKey ? -10 : -1),
    "?": () => help.showModal(),
  }[key];
}

/** @param {Review} review */
function connectKeys(review) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    const { target } = event;
    if (target instanceof HTMLInputElement && target.type !== "checkbox") {
      if (event.key === "Enter" || event.key === "Escape") target.blur();
      return;
    }
    // This does not wait its turn, because the name is typed straight after it.
    if (event.key === "/") {
      event.preventDefault();
      search.select();
      return;
    }
    const work = command(review, event);
    if (!work || (target instanceof HTMLSelectElement && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    // A key that waited behind the opening of a dialog was meant as text.
    review.attempt(() => isDialogOpen() || work());
  });
}

/** @param {Review} review */
function connectControls(review) {
  const { memory } = review;
  const marker = Object.assign(find("#marker", HTMLInputElement), { value: memory.marker });
  marker.addEventListener("input", () => {
    memory.marker = marker.value;
    review.save();
  });
  const isForced = review.all.asked.hide_names;
  const hide = Object.assign(find("#hide-names", HTMLInputElement), { checked: isForced || memory.hidesNames, disabled: isForced });
  hide.addEventListener("change", () => {
    memory.hidesNames = hide.checked;
    // What was last said may have a name in it.
    review.say("");
    review.attempt(() => review.reload());
  });
  for (const name of /** @type {const} */ (["show", "section", "share"])) {
    const select = find(`#${name}`, HTMLSelectElement);
    select.addEventListener("change", () => {
      [memory[name], search.value] = [select.value, ""];
      review.attempt(() => review.open(undefined));
    });
  }
  search.addEventListener("input", () => review.attempt(() => review.open(search.value ? undefined : memory.student)));
  find("#undo", HTMLElement).addEventListener("click", () => review.attempt(() => review.undo()));
  find("#help", HTMLElement).addEventListener("click", () => help.showModal());
  find("#students", HTMLElement).addEventListener("click", ({ target }) => {
    const key = target instanceof Element && target.closest("button")?.value;
    if (key) review.attempt(() => review.open(key));
  });
  find("#code", HTMLElement).addEventListener("click", ({ target }) => {
    if (review.context && chooseClicked(target)) comment(review.context, chosenLine());
  });
}

/** @returns {Promise<Review>} */
async function start() {
  // No name is shown until it is known whether the marker hides them.
  const review = new Review(await getClass(true));
  document.title = `Review: ${review.all.title}`;
  find("#title", HTMLElement).textContent = review.all.title;
  await review.reload();
  connectControls(review);
  connectKeys(review);
  return review;
}

takeKey();
addEventListener("hashchange", takeKey);
/** @type {Review | undefined} */
let review;
for (;;) {
  try {
    review ??= await start();
    await review.follow();
  } catch (error) {
    showProblem(error);
  }
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
}
