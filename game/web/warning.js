// The warning over the page. Dismissing it hides one trouble, and not the next of its kind.

import { button, byId, setText } from "./dom.js";

/** A problem of the page's own, which stays up until the player does something else. */
let complaint = "";
let dismissed = "";

/**
 * @param {string} trouble What is wrong with the server now, if anything.
 * @returns {void}
 */
export function warn(trouble) {
  if (trouble !== dismissed) dismissed = "";
  setText("warning", complaint || (dismissed ? "" : trouble));
}

/** @type {(text: string) => void} */
export function complain(text) {
  complaint = text;
  setText("warning", text);
}

/**
 * The player is trying something, and whatever goes wrong with that is news.
 * @returns {void}
 */
export function resetWarnings() {
  [complaint, dismissed] = ["", ""];
}

button("dismiss").onclick = () => {
  if (!complaint) dismissed = byId("warning").textContent ?? "";
  complain("");
};

// Whatever is chosen next from the menu may be the remedy.
byId("menu").addEventListener("click", () => complaint && complain(""), { capture: true });
