// Keys are typed faster than decisions are saved, so each piece of work waits its turn.

let last = Promise.resolve();
let [unfinished, failures] = [0, 0];

/**
 * @param {() => unknown} work
 * @returns {Promise<void>} Fails if `work` does. Those that wait behind it go on all the same.
 */
export function inTurn(work) {
  unfinished++;
  const done = last.then(async () => {
    try {
      await work();
    } catch (error) {
      failures++;
      throw error;
    } finally {
      unfinished--;
    }
  });
  last = done.catch(() => {});
  return done;
}

/** @returns {boolean} */
export function isBusy() {
  return unfinished > 0;
}

/** @returns {Promise<boolean>} Once there is no work left: whether all of it went well. */
export async function whenIdle() {
  const before = failures;
  while (isBusy()) await last;
  return failures === before;
}
