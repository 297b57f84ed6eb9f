// Draws a board: the one that is played on, the preview of a layout, and the review's.

import { isUnder, make, makeTile, nameOfTile, nearestChild } from "./dom.js";

/** @typedef {import("./api.js").Square} Square */
/** @typedef {import("./api.js").Laid & {look?: string, id?: number}} Shown */

/** @type {Record<string, [string, string] | undefined>} */
const PREMIUMS = { l: ["2L", "double letter"], L: ["3L", "triple letter"], w: ["2W", "double word"], W: ["3W", "triple word"] };

/** @type {(square: Square) => string} */
export const nameOfSquare = ({ row, column }) => `${String.fromCharCode(65 + column)}${row + 1}`;

/**
 * @param {EventTarget | null} target
 * @returns {Square | null} The square of the game's board that this is, or is on.
 */
export function squareOf(target) {
  const cell = target instanceof Element ? target.closest("#board .square") : null;
  return cell instanceof HTMLElement ? { row: Number(cell.dataset.row), column: Number(cell.dataset.column) } : null;
}

/**
 * A line between squares, a rounded corner and the frame all count as the nearest square.
 * @param {HTMLElement} board
 * @param {import("./dom.js").Point} point
 * @returns {Square | null} Null if the point is off the board.
 */
export function squareNear(board, point) {
  if (!isUnder(board, point)) return null;
  const row = nearestChild(board, point);
  return { row, column: nearestChild(board.children[row], point) };
}

/** @type {(board: HTMLElement, square: Square) => HTMLElement} */
export const cellAt = (board, { row, column }) => /** @type {HTMLElement} */ (board.children[row].children[column]);

/**
 * Only squares that have changed are touched, so focus, drags and animations carry on.
 * @param {HTMLElement} board
 * @param {string[]} premiums
 * @param {Shown[]} tiles
 * @param {Record<string, number>} values
 * @returns {void}
 */
export function drawBoard(board, premiums, tiles, values) {
  const size = premiums.length;
  if (board.children.length !== size) build(board, size);
  const byName = new Map(tiles.map((tile) => [nameOfSquare(tile), tile]));
  premiums.forEach((signs, row) =>
    [...signs].forEach((sign, column) => {
      const [cell, name] = [cellAt(board, { row, column }), nameOfSquare({ row, column })];
      const tile = byName.get(name);
      const drawn = JSON.stringify([sign, tile]);
      if (cell.dataset.drawn === drawn) return;
      cell.dataset.drawn = drawn;

      const [short, long] = PREMIUMS[sign] ?? ["", ""];
      const isCentre = row === column && 2 * row + 1 === size;
      cell.className = `square ${long.replace(" ", "-")} ${isCentre ? "centre" : ""}`;
      const holds = tile ? [nameOfTile(tile.letter, values), tile.look === "pending" && "not yet played"] : [isCentre && "centre", long, "empty"];
      cell.ariaLabel = [name, ...holds].filter(Boolean).join(", ");
      cell.replaceChildren(tile ? drawTile(tile, values) : isCentre ? "★" : short);
    }),
  );
}

/**
 * @param {Shown} tile
 * @param {Record<string, number>} values
 * @returns {HTMLElement}
 */
function drawTile(tile, values) {
  const element = makeTile("span", tile.letter, values);
  element.className += ` ${tile.look ?? ""}`;
  if (tile.id !== undefined) element.dataset.id = String(tile.id);
  return element;
}

/**
 * @param {HTMLElement} board
 * @param {number} size
 * @returns {void}
 */
function build(board, size) {
  const isGrid = board.role === "grid";
  const places = [...Array(size).keys()];
  const cell = (/** @type {number} */ row, /** @type {number} */ column) =>
    make("div", { "data-row": `${row}`, "data-column": `${column}`, ...(isGrid && { role: "gridcell", tabindex: "-1" }) });
  board.style.setProperty("--size", String(size));
  board.replaceChildren(...places.map((row) => make("div", isGrid ? { role: "row" } : {}, ...places.map((column) => cell(row, column)))));
}
