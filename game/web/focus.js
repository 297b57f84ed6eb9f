// Someone who plays by keyboard must never be left with the focus on nothing.

import { byId } from "./dom.js";

let isByKeyboard = false;
let isLeftByPointer = false;
addEventListener(
  "keydown",
  (event) => {
    isByKeyboard = true;
    if (event.key === "Tab") isLeftByPointer = false;
  },
  { capture: true },
);
addEventListener("pointerdown", () => ([isByKeyboard, isLeftByPointer] = [false, true]), { capture: true });

// Chromium leaves the focus in a closed dialog until it next draws the page, and keys would be lost there.
new MutationObserver(() => {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest("dialog:not([open])")) focused.blur();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/** @returns {boolean} Whether the focus is on something that was meant to get the keys, and not just where a click left it. */
export const isFocusChosen = () => !isLeftByPointer && document.activeElement !== document.body;

/**
 * If what had the focus is gone or disabled, gives it to whatever is to be used next.
 * @returns {void}
 */
export function rescueFocus() {
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body || focused.matches(":disabled") || !focused.checkVisibility();
  if (!isByKeyboard || !isLost) return;
  const choices = [byId("reveal"), byId("show-review"), byId("board").querySelector('[tabindex="0"]')];
  const next = choices.find((choice) => choice?.checkVisibility());
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
