// Someone who plays by keyboard must never be left with the focus on nothing.

import { byId } from "./dom.js";

let isByKeyboard = false;
addEventListener("keydown", () => (isByKeyboard = true), { capture: true });
addEventListener("pointerdown", () => (isByKeyboard = false), { capture: true });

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
