// What the browser keeps for the page. It may be set to keep nothing, and the game can be played without.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/**
 * @param {Place} place
 * @param {string} name
 * @returns {any} Null if there is none.
 */
export function stored(place, name) {
  try {
    return JSON.parse(window[place].getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether it was kept. If not, nor is what it was to replace.
 */
export function store(place, name, value) {
  try {
    window[place].removeItem(name);
    window[place].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
