// What the browser remembers of one review: the marker's place, and the steps to undo. Another folder,
// or another `--marker`, is another review. Each tab has its own, and a new tab begins with the latest.

/**
 * One thing that can be undone. It has no student's name, since names may be hidden by then.
 * @typedef {object} Step
 * @property {string} by
 * @property {string} student The key of the one who was open.
 * @property {string} said
 * @property {string} [whom] Whom it was for, if not for that student alone.
 * @property {string[]} added
 * @property {string[]} withdrawn
 */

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
const LAST = "last-review";

/**
 * @param {string} review Its id.
 * @returns {Memory}
 */
export function recall(review) {
  const name = `review: ${review}`;
  const blank = { marker: "", hidesNames: false, student: "", show: "open", section: "", share: "", steps: [], asked: "" };
  return { ...blank, ...JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "{}") };
}

/** @returns {?{review: string, marker: string}} The review that this tab last showed, and who was marking. */
export function lastInThisTab() {
  return JSON.parse(sessionStorage.getItem(LAST) ?? "null");
}

/**
 * @param {string} review Its id.
 * @param {Memory} memory
 */
export function remember(review, memory) {
  memory.steps = memory.steps.slice(-MOST_STEPS);
  for (const storage of [sessionStorage, localStorage]) {
    try {
      storage.setItem(`review: ${review}`, JSON.stringify(memory));
      if (storage === sessionStorage) storage.setItem(LAST, JSON.stringify({ review, marker: memory.marker }));
    } catch {
      // The storage is full. The decisions themselves are in the overrides file.
    }
  }
}
