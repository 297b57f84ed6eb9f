// Playing by keyboard.

import { button, byId } from "./dom.js";
import { isFocusChosen } from "./focus.js";
import { say } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Turn} turn
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was one of ours.
 */
export function handleKey(turn, event) {
  const { key } = event;
  const isOnBoard = byId("board").contains(document.activeElement);
  const step = STEPS[key];
  if (event.ctrlKey || event.metaKey) {
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (way) button(way).click();
    return Boolean(way);
  } else if (event.altKey) {
    return false;
  } else if (/^[a-z?]$/i.test(key)) {
    type(turn, key.toUpperCase());
  } else if (key === "Escape") {
    button("recall").click();
  } else if (key === "Backspace" || key === "Delete") {
    const tile = turn.draft.at(turn.cursor) ?? turn.draft.placed.at(-1);
    turn.selected = null;
    if (tile) turn.choose({ row: tile.row, column: tile.column });
  } else if (!isOnBoard) {
    const plays = key === "Enter" && !isFocusChosen() && !button("play").disabled;
    if (plays) button("play").click();
    return plays;
  } else if (step) {
    const within = (/** @type {number} */ place) => Math.min(Math.max(place, 0), turn.game.board.length - 1);
    turn.cursor = { row: within(turn.cursor.row + step[0]), column: within(turn.cursor.column + step[1]) };
    turn.draw();
  } else if (key === "Enter" && turn.selected === null) {
    button("play").click();
  } else if (key === " " && turn.selected === null) {
    turn.isDown = !turn.isDown;
    byId("announcer").textContent = `Typing ${turn.isDown ? "down" : "across"}`;
    turn.draw();
  } else if (key === " " || key === "Enter") {
    turn.choose(turn.cursor);
  } else {
    return false;
  }
  return true;
}

/**
 * @param {Turn} turn
 * @param {string} letter
 * @returns {void}
 */
function type(turn, letter) {
  const [square, id] = [turn.nextOpen(turn.cursor), turn.draft.free(letter) ?? turn.draft.free("?")];
  if (!turn.isOurs) return;
  if (turn.passOver(letter)) return turn.draw(true);
  if (!square) return say("There is no more room in this line.", "bad");
  turn.draw(true);
  if (id === undefined) say(`There is no ${letter === "?" ? "blank" : letter} left on the rack.`, "bad");
  else turn.lay(id, square, letter === "?" ? undefined : letter.toLowerCase());
}
