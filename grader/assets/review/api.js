// Talking to `grader review`, with the key from the address that it printed.

/** @import {Action, Class, Student} from "./types.js" */

const KEY = "review-key";

/** Keeps the key for every tab, so those that are open carry on after a restart, and takes it out of sight. */
export function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  localStorage.setItem(KEY, key);
  history.replaceState(null, "", "/");
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function ask(path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(KEY)}`, "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
  const answer = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The review has stopped. Run `grader review` again, and open the address that it prints. All that was saved is safe.");
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

/**
 * @param {boolean} hidesNames
 * @returns {Promise<{review: string, revision: string, is_published: boolean, problem: ?string}>}
 */
export function getStatus(hidesNames) {
  return ask(`status?hide_names=${hidesNames}`);
}

/**
 * @param {boolean} hidesNames
 * @returns {Promise<Class>}
 */
export function getClass(hidesNames) {
  return ask(`class?hide_names=${hidesNames}`);
}

/**
 * @param {string} key
 * @param {boolean} hidesNames
 * @returns {Promise<Student>}
 */
export function getStudent(key, hidesNames) {
  return ask(`students/${encodeURIComponent(key)}?hide_names=${hidesNames}`);
}

/**
 * @param {string} key
 * @param {boolean} hidesNames
 * @returns {Promise<[when: string, what: string][]>}
 */
export function getHistory(key, hidesNames) {
  return ask(`students/${encodeURIComponent(key)}/history?hide_names=${hidesNames}`);
}

/**
 * @param {Action} action
 * @param {string} by
 * @param {string} review The id of the review that the page was opened on.
 * @param {boolean} hidesNames
 * @returns {Promise<{added: string[], withdrawn: string[]}>}
 */
export function postAction(action, by, review, hidesNames) {
  return ask(`decide?hide_names=${hidesNames}`, { ...action, by, review });
}
