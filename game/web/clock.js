// The timer: showing it, and holding it while a dialog that is no part of the turn hides the game.
// A dialog with data-holds-bots stops the bots as well.

import { ask } from "./api.js";
import { byId, setText } from "./dom.js";

/** @type {import("./api.js").Game | null} */
let latest = null;
/** It starts true so that a reload lets go of a hold from before it. */
let mayBeOurHold = true;
let isAsking = false;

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
  setText("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  latest = game;
  holdIfHidden();
}

/**
 * A hold that another tab made is left alone. A request that fails is made again at the next look.
 * @returns {Promise<void>}
 */
async function holdIfHidden() {
  const held = Boolean(document.querySelector("dialog[open]:not([data-of-turn])"));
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

// In another tab, nothing would tell a player why the bots had stopped for good.
addEventListener("pagehide", () => {
  if (latest && holdsBots()) navigator.sendBeacon("/api/clock", new Blob(['{"held": false}'], { type: "application/json" }));
});
