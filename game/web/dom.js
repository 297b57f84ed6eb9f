// Finding and making elements. Text only ever goes in as text, never as markup.

/** @typedef {{clientX: number, clientY: number}} Point */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {(id: string) => HTMLButtonElement} */
export const button = (id) => /** @type {HTMLButtonElement} */ (byId(id));
/** @type {(id: string) => HTMLInputElement} */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 * @returns {void}
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {Element} parent
 * @param {Point} point
 * @returns {number} The place of the child that is nearest to the point.
 */
export function nearestChild(parent, { clientX, clientY }) {
  const distances = [...parent.children].map((child) => {
    const { x, y, width, height } = child.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @type {(element: Element, point: Point) => boolean} */
export const isUnder = (element, { clientX, clientY }) => element.contains(document.elementFromPoint(clientX, clientY));

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;

/**
 * @param {"span" | "button"} tag
 * @param {string} letter "?" for a blank on the rack, and lower case for one on the board
 * @param {Record<string, number>} values
 * @returns {HTMLElement}
 */
export function makeTile(tag, letter, values) {
  const value = letter === "?" ? undefined : values[letter];
  const tile = make(tag, { class: "tile" }, letter === "?" ? "" : letter.toUpperCase());
  if (value) tile.append(make("sub", {}, String(value)));
  else tile.classList.add("blank");
  if (tag === "button") tile.ariaLabel = nameOfTile(letter, values);
  return tile;
}

/**
 * @param {string} letter
 * @param {Record<string, number>} values
 * @returns {string}
 */
export function nameOfTile(letter, values) {
  if (letter === "?") return "blank";
  return letter in values ? `${letter}, ${count(values[letter], "point")}` : `blank as ${letter.toUpperCase()}`;
}
