// The second half of a double tap, a double click or a double Enter must not land on what the first half
// brought up or uncovered. It is dropped, unless it is an Enter that cancels.

const MILLISECONDS = 500;
const PIXELS = 30;

/** @type {{time: number, dialogs: string, key?: string, x: number, y: number} | null} */
let first = null;
let isDropping = false;

/** @returns {string} */
const openDialogs = () => [...document.querySelectorAll("dialog[open]")].map(({ id }) => id).join();

/**
 * @param {Event} event
 * @param {{key?: string, x: number, y: number}} press
 * @returns {boolean}
 */
function isARepeat({ timeStamp: time }, press) {
  const dialogs = openDialogs();
  const isAlike = first !== null && first.key === press.key && Math.hypot(first.x - press.x, first.y - press.y) < PIXELS;
  const isRepeat = isAlike && first !== null && time - first.time < MILLISECONDS && first.dialogs !== dialogs;
  if (!isRepeat) first = { time, dialogs, ...press };
  return isRepeat;
}

/** @type {(event: Event) => void} */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @type {(event: PointerEvent) => void} */
function onPress(event) {
  isDropping = isARepeat(event, { x: event.clientX, y: event.clientY });
  if (isDropping) drop(event);
}

/** @type {(event: MouseEvent) => void} */
function onClick(event) {
  // A click from the keyboard has no `detail`. One with 2 is a repeat by the system's own, slower, measure.
  const isSlowRepeat = event.detail > 1 && event.target instanceof Element && event.target.closest("dialog[open] :is(.buttons, .choices)");
  if ((isDropping && event.detail > 0) || isSlowRepeat) drop(event);
}

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const isRepeat = isARepeat(event, { key: event.key, x: 0, y: 0 }) && ["Enter", " "].includes(event.key);
  const cancels = event.target instanceof Element && event.target.matches('[data-closes], button[value=""]');
  // Enter that is held down would go on to press whatever gets the focus next.
  if ((isRepeat && !cancels) || (event.key === "Enter" && event.repeat)) drop(event);
}

addEventListener("pointerdown", onPress, { capture: true });
for (const type of /** @type {const} */ (["mousedown", "click"])) addEventListener(type, onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });
