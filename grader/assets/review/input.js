// Makes quick hands safe: a key does what it would have done had the marker waited for the page,
// and a double click counts once.

import { isBusy, whenIdle } from "./turns.js";

/** The other keys are the browser's own, and never wait. */
const CAN_WAIT = /^(.|Enter|Escape|Backspace|Tab|Arrow\w+)$/u;
/** A second click that is this near to the first, in time and place, is part of it. */
const DOUBLE_CLICK = { milliseconds: 500, pixels: 4 };

/** @type {KeyboardEvent[]} */
const waiting = [];

/** @returns {?HTMLDialogElement} */
function dialogInSight() {
  return document.querySelector("dialog[open]");
}

/**
 * @param {unknown} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
function isTextField(target) {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type !== "checkbox");
}

/**
 * Runs the command of each key that is not meant for a field or a dialog.
 * @param {(event: KeyboardEvent) => (() => void) | undefined} commandOf
 */
export function listenToKeys(commandOf) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !CAN_WAIT.test(event.key)) return;
    const dialog = dialogInSight();
    const command = dialog || isTextField(event.target) ? undefined : commandOf(event);
    // A name is typed straight after the slash, and may be pasted.
    const isEarly = waiting.length > 0 || dialog?.ariaBusy === "true" || (command && isBusy() && event.key !== "/");
    if (event.isTrusted && isEarly) {
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat && waiting.push(event) === 1) catchUp();
    } else if (command) {
      event.preventDefault();
      command();
    }
  }, { capture: true });
}

/** Presses each key that has waited. After a failure the rest are dropped: they counted on success. */
async function catchUp() {
  while (waiting.length) {
    if (await whenIdle()) press(waiting[0]);
    else waiting.length = 0;
    waiting.shift();
  }
}

/**
 * A browser does nothing of its own for a key that a script has pressed, so that is done here.
 * @param {KeyboardEvent} event
 */
function press({ key, shiftKey }) {
  const [target, dialog] = [document.activeElement ?? document.body, dialogInSight()];
  if (!target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }))) return;
  if (key === "Escape") {
    dialog?.close();
  } else if (key === "Tab" && dialog) {
    const stops = [...dialog.querySelectorAll("*")].filter((stop) => stop instanceof HTMLElement && stop.tabIndex >= 0 && stop.offsetParent);
    const next = stops[stops.indexOf(target) + (shiftKey ? -1 : 1)];
    if (next instanceof HTMLElement) next.focus();
    if (next instanceof HTMLInputElement) next.select();
  } else if (key === "Enter" && dialog && target instanceof HTMLButtonElement) {
    target.click();
  } else if (isTextField(target) && !/^(Tab|Arrow)/.test(key)) {
    const [start, end] = [target.selectionStart ?? 0, target.selectionEnd ?? 0];
    const from = key === "Backspace" && start === end ? Math.max(0, start - 1) : start;
    target.setRangeText({ Backspace: "", Enter: "\n" }[key] ?? key, from, end, "end");
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** The first click may have put another student, or a dialog, under the pointer. */
export function ignoreSecondClicks() {
  /** @type {?MouseEvent} */
  let first = null;
  const isSecond = (/** @type {MouseEvent} */ event) => {
    if (!first || !event.detail) return false;
    const isStillInAField = event.target === first.target && event.target instanceof Element && event.target.closest("input, textarea, label, summary");
    const isNear = event.timeStamp - first.timeStamp < DOUBLE_CLICK.milliseconds
      && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= DOUBLE_CLICK.pixels;
    return !isStillInAField && (event.detail > 1 || isNear);
  };
  // It would take the focus from the dialog's field.
  addEventListener("mousedown", (event) => isSecond(event) && event.target !== first?.target && event.preventDefault(), { capture: true });
  addEventListener("click", (event) => {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) {
      first = event;
      // Or a later Enter, meant for something else, would press it again.
      if (document.activeElement?.matches("#top button")) /** @type {HTMLElement} */ (document.activeElement).blur();
    }
  }, { capture: true });
}
