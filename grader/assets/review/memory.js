// What the browser remembers of one class's review: the marker's place, and the steps to undo.
// Each tab has its own, and a new tab begins with the latest.

/** @typedef {{student: string, said: string, added: string[], withdrawn: string[]}} Step */

/**
 * @typedef {object} Memory
 * @property {string} marker
 * @property {boolean} hidesNames
 * @property {string} student
 * @property {string} show
 * @property {string} section
 * @property {string} share
 * @property {Step[]} steps
 * @property {string} asked The flags that the review was last started with.
 */

/** Older decisions are undone from the student's own list. */
const MOST_STEPS = 100;

/**
 * @param {string} title
 * @returns {Memory}
 */
export function recall(title) {
  const name = `review: ${title}`;
  const blank = { marker: "", hidesNames: false, student: "", show: "open", section: "", share: "", steps: [], asked: "" };
  return { ...blank, ...JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "{}") };
}

/**
 * @param {string} title
 * @param {Memory} memory
 */
export function remember(title, memory) {
  memory.steps = memory.steps.slice(-MOST_STEPS);
  for (const storage of [sessionStorage, localStorage]) {
    try {
      storage.setItem(`review: ${title}`, JSON.stringify(memory));
    } catch {
      // The storage is full. The decisions themselves are in the overrides file.
    }
  }
}
