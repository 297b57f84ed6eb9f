// Dragging tiles. Pointer events serve a mouse and a finger alike.

/** A press that moves less than this, in pixels, is a click. */
const SLACK = 6;

/**
 * @param {(id: number, target: Element | null) => void} drop
 * @returns {void}
 */
export function enableDragging(drop) {
  addEventListener("pointerdown", (press) => {
    const tile = press.target instanceof Element ? press.target.closest("#game .tile[data-id]") : null;
    if (!(tile instanceof HTMLElement) || press.button !== 0 || !press.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    const ghost = /** @type {HTMLElement} */ (tile.cloneNode(true));
    ghost.className = "tile ghost";
    ghost.ariaHidden = "true";

    const highlight = (/** @type {Element | null | undefined} */ square) => {
      document.querySelector(".over")?.classList.remove("over");
      square?.classList.add("over");
    };
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      if (!ghost.isConnected && Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLACK) return;
      if (!ghost.isConnected) document.body.append(ghost);
      tile.classList.add("lifted");
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
      highlight(document.elementFromPoint(clientX, clientY)?.closest("#board .square"));
    };
    const finish = (/** @type {PointerEvent} */ release) => {
      listening.abort();
      if (!ghost.isConnected) return;
      ghost.remove();
      tile.classList.remove("lifted");
      highlight(null);
      // The browser follows a drag with a click, which must not select anything.
      addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
      if (release.type === "pointerup") drop(Number(tile.dataset.id), document.elementFromPoint(release.clientX, release.clientY));
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", finish, { signal });
    addEventListener("pointercancel", finish, { signal });
  });
}
