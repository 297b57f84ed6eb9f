// Building the page. Whatever is given as a string becomes text, and never HTML.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children Those that are empty or false are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {{key?: string, className?: string}} [options] `key` is the one that does the same.
 * @returns {HTMLButtonElement}
 */
export function button(label, onClick, { key, className = "" } = {}) {
  const made = element("button", className, label, key && " ", key && element("kbd", "", key));
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/**
 * The one element that `selector` finds.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page lacks ${selector}.`);
  return found;
}

/**
 * Gives a list new choices, and keeps `wanted` chosen if it is among them.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} choices
 * @param {string} wanted
 */
export function offer(select, choices, wanted) {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === wanted)));
}

/**
 * A sentence in which what is between backticks is code.
 * @param {string} text
 * @returns {Child[]}
 */
export function prose(text) {
  return text.split("`").map((piece, index) => (index % 2 ? element("code", "", piece) : piece));
}

/**
 * "1 student", "2 students".
 * @param {number} number
 * @param {string} noun
 * @returns {string}
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
