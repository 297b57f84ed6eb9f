// Keeps each person's rack order and laid tiles in the tab, so that a reload loses neither.

import { store, stored } from "./storage.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {{position: string, order: string, tiles: import("./api.js").Laid[]}} Remembered */

const KEY = "drafts";

/**
 * The turn's own name would not do, since it changes when the server is started again.
 * @type {(game: Game) => string}
 */
const positionOf = ({ board, rack, history }) => JSON.stringify([board, rack, history.length]);

/** @type {() => Record<string, Remembered | undefined>} By seat. */
const read = () => stored("sessionStorage", KEY) ?? {};

/** @type {(drafts: Record<string, Remembered | undefined>) => void} */
const write = (drafts) => void store("sessionStorage", KEY, drafts);

/**
 * @param {Game} game
 * @param {import("./draft.js").Draft} draft
 * @returns {void}
 */
export function remember(game, draft) {
  if (game.viewer !== null) write({ ...read(), [game.viewer]: { position: positionOf(game), order: draft.letters, tiles: draft.placed } });
}

/**
 * @param {Game} game
 * @returns {Omit<Remembered, "position">} The viewer's last order, and the tiles if they were laid in this turn.
 */
export function remembered(game) {
  const last = read()[String(game.viewer)];
  return { order: last?.order ?? "", tiles: last?.position === positionOf(game) ? last.tiles : [] };
}

/** @returns {void} */
export const forgetDrafts = () => write({});
