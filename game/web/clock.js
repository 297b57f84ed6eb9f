// The timer: showing it, and holding it while a dialog that is no part of the turn hides the game,
// or the browser asks for a file. A dialog with data-holds-bots stops the bots as well.

import { ask, send } from "./api.js";
import { byId, setText } from "./dom.js";

/** @type {import("./api.js").Game | null} */
let latest = null;
/** It starts true so that a reload lets go of a hold from before it. */
let mayBeOurHold = true;
let isAsking = false;
let isChoosingAFile = false;

/** @returns {boolean} */
const holdsBots = () => Boolean(document.querySelector("dialog[open][data-holds-bots]"));

/**
 * @param {import("./api.js").Game} game
 * @returns {void}
 */
export function drawClock(game) {
  const seconds = Math.ceil((game.milliseconds_left ?? 0) / 1000);
  byId("clock").hidden = game.milliseconds_left === null;
  byId("clock").className = game.is_clock_held ? "faint" : seconds <= 10 ? "bad" : "";
  byId("clock").title = game.is_clock_held ? "The timer waits while a tab shows something other than the game." : "";
  setText("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  latest = game;
  holdIfHidden();
}

/**
 * A hold that another tab made is left alone. A request that fails is made again at the next look.
 * @returns {Promise<void>}
 */
async function holdIfHidden() {
  const held = isChoosingAFile || Boolean(document.querySelector("dialog[open]:not([data-of-turn])"));
  const bots = holdsBots();
  if (!latest || (latest.milliseconds_left === null && !latest.is_clock_held && !bots)) return;
  const isNeeded = held ? !(bots ? latest.are_bots_held : latest.is_clock_held) : mayBeOurHold;
  if (!isNeeded || isAsking) return;
  isAsking = true;
  const answer = await ask("clock", { held, bots }).catch(() => null);
  if (answer) mayBeOurHold = held;
  isAsking = false;
}

new MutationObserver(holdIfHidden).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/** @type {(event: Event) => void} */
function watchForFiles({ type, target }) {
  const was = isChoosingAFile;
  isChoosingAFile = type === "click" && target instanceof HTMLInputElement && target.type === "file";
  // A file that has been chosen may bring up a question at once.
  if (was !== isChoosingAFile) setTimeout(holdIfHidden);
}
// Any use of the page shows that the chooser has gone, even in a browser that does not say so.
for (const type of ["click", "change", "cancel", "pointerdown", "keydown"]) addEventListener(type, watchForFiles, { capture: true });

addEventListener("pagehide", () => {
  if (latest?.is_clock_held && mayBeOurHold) send("clock", { held: false }, { keepalive: true }).catch(() => {});
});
