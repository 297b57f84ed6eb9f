// Dragging tiles, and tapping tiles and squares. Pointer events serve a mouse and a finger alike.

import { cellAt, squareNear } from "./board.js";
import { byId } from "./dom.js";

/** A press is a tap until it has moved half the width of what it is on, but within these bounds, in pixels. */
const [LEAST_SLACK, MOST_SLACK] = [12, 20];

/** @type {(square: import("./api.js").Square | null) => void} */
function highlight(square) {
  document.querySelector(".over")?.classList.remove("over");
  if (square) cellAt(byId("board"), square).classList.add("over");
}

/**
 * @param {HTMLElement} tile
 * @returns {HTMLElement} The copy that follows the pointer.
 */
function makeGhost(tile) {
  const ghost = /** @type {HTMLElement} */ (tile.cloneNode(true));
  ghost.className = "tile ghost";
  ghost.ariaHidden = "true";
  return ghost;
}

/**
 * Taps are told from here too, since a browser sends no click for one that slides, or that follows a flick.
 * @param {(press: MouseEvent) => void} tap
 * @param {(id: number, point: import("./dom.js").Point) => void} drop
 * @returns {void}
 */
export function enableDragging(tap, drop) {
  let isHandled = false;
  // The click that may follow a press must not count as well. One from the keyboard has no `detail`.
  const ignoreHandled = (/** @type {MouseEvent} */ click) => {
    if (!isHandled || click.detail === 0) return;
    isHandled = false;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", ignoreHandled, { capture: true });

  addEventListener("pointerdown", (press) => {
    isHandled = false;
    const pressed = press.target instanceof Element ? press.target.closest("#game .tile[data-id], #board .square, #board") : null;
    if (!(pressed instanceof HTMLElement) || press.button !== 0 || !press.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    const slack = Math.min(Math.max(pressed.offsetWidth / 2, LEAST_SLACK), MOST_SLACK);
    const ghost = pressed.dataset.id ? makeGhost(pressed) : null;
    let isTap = true;

    const move = (/** @type {PointerEvent} */ point) => {
      if (point.pointerId !== press.pointerId) return;
      isTap &&= Math.hypot(point.clientX - press.clientX, point.clientY - press.clientY) < slack;
      if (isTap || !ghost) return;
      if (!ghost.isConnected) document.body.append(ghost);
      pressed.classList.add("lifted");
      Object.assign(ghost.style, { left: `${point.clientX}px`, top: `${point.clientY}px` });
      highlight(squareNear(byId("board"), point));
    };
    const finish = (/** @type {PointerEvent} */ release) => {
      if (release.pointerId !== press.pointerId) return;
      listening.abort();
      ghost?.remove();
      pressed.classList.remove("lifted");
      highlight(null);
      if (release.type !== "pointerup") return;
      isHandled = true;
      if (isTap) tap(press);
      else if (ghost) drop(Number(pressed.dataset.id), release);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", finish, { signal });
    addEventListener("pointercancel", finish, { signal });
  });
}
