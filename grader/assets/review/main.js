// Starts the review, and connects the keys and the controls to it.

import { getClass, takeKey } from "./api.js";
import { chooseClicked, lineToComment } from "./code.js";
import { commandOf } from "./commands.js";
import { comment } from "./comment-form.js";
import { find } from "./dom.js";
import { ignoreSecondClicks, listenToKeys } from "./input.js";
import { Review, showProblem } from "./review.js";

/** How often the server is asked whether anything has changed. */
const PAUSE_MILLISECONDS = 1000;

const search = find("#search", HTMLInputElement);
const help = find("#help-dialog", HTMLDialogElement);

/** @param {Review} review */
function connectControls(review) {
  const { memory } = review;
  const marker = Object.assign(find("#marker", HTMLInputElement), { value: memory.marker });
  marker.addEventListener("input", () => {
    memory.marker = marker.value;
    review.save();
  });
  for (const field of [marker, search]) {
    field.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      if (field === search && event.key === "Escape") review.endSearch();
      field.blur();
    });
  }
  const isForced = review.all.asked.hide_names;
  const hide = Object.assign(find("#hide-names", HTMLInputElement), { checked: isForced || memory.hidesNames, disabled: isForced });
  hide.addEventListener("change", () => {
    memory.hidesNames = hide.checked;
    // What was last said, or looked for, may have a name in it.
    review.say("");
    search.value = "";
    review.attempt(() => review.reload());
  });
  for (const name of /** @type {const} */ (["show", "section", "share"])) {
    const select = find(`#${name}`, HTMLSelectElement);
    select.addEventListener("change", () => {
      [memory[name], search.value] = [select.value, ""];
      review.attempt(() => review.open(undefined));
    });
  }
  search.addEventListener("input", () => review.followSearch());
  // The field keeps the focus when only the window has lost it.
  search.addEventListener("blur", () => document.activeElement !== search && review.keepFound());
  find("#undo", HTMLElement).addEventListener("click", () => review.attempt(() => review.undo()));
  find("#help", HTMLElement).addEventListener("click", () => help.showModal());
  find("#students", HTMLElement).addEventListener("click", ({ target }) => {
    const key = target instanceof Element && target.closest("button")?.value;
    if (key) review.attempt(() => review.open(key));
  });
  find("#code", HTMLElement).addEventListener("click", ({ target }) => {
    const context = review.context;
    if (context && chooseClicked(target)) comment(context, lineToComment());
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
  listenToKeys((event) => commandOf(review, event));
  ignoreSecondClicks();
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
