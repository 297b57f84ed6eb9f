// The timer: showing it, and holding it while a dialog that is no part of the turn hides the game.

import { ask } from "./api.js";
import { byId, setText } from "./dom.js";

/** @type {import("./api.js").Game | null} The game, if it has a timer that is counting or held. */
let timed = null;
/** It starts true so that a reload lets go of a hold from before it. */
let mayBeOurHold = true;
let isAsking = false;

/**
 * @param {import("./api.js").Game} game
 * @returns {void}
 */
export function drawClock(game) {
  const seconds = Math.ceil((game.milliseconds_left ?? 0) / 1000);
  byId("clock").hidden = game.milliseconds_left === null;
  byId("clock").className = game.is_clock_held ? "faint" : seconds <= 10 ? "bad" : "";
  setText("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  timed = game.milliseconds_left !== null || game.is_clock_held ? game : null;
  holdIfHidden();
}

/**
 * A hold that another tab made is left alone. A request that fails is made again at the next look.
 * @returns {Promise<void>}
 */
async function holdIfHidden() {
  const held = Boolean(document.querySelector("dialog[open]:not([data-of-turn])"));
  const isNeeded = held ? !timed?.is_clock_held : mayBeOurHold;
  if (!timed || !isNeeded || isAsking) return;
  isAsking = true;
  const answer = await ask("clock", { held }).catch(() => null);
  if (answer) mayBeOurHold = held;
  isAsking = false;
}

new MutationObserver(holdIfHidden).observe(document.body, { subtree: true, attributeFilter: ["open"] });
