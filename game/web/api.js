// The server's answers, and asking for them.

/** @typedef {{row: number, column: number}} Square */
/** @typedef {Square & {letter: string}} Laid A blank's letter is in lower case. */
/** @typedef {{name: string, premiums: string[], xml: string}} Layout */
/** @typedef {{name: string, level: string | null, score: number, tiles: number}} Player */
/** @typedef {{seat: number, kind: string, text: string, points: number, total: number, tiles: Laid[]}} Turn */
/** @typedef {{text: string, points: number, keeps: string, tiles: Laid[]}} Advice */
/** @typedef {{played: Turn, rack: string, best: Advice, lost: number}} Reviewed */
/** @typedef {{words: {text: string, score: number}[], score: number, doubt: string | null}} Preview */
/**
 * @typedef {object} Game
 * @property {string} turn Names this turn, and must be sent with any request about it.
 * @property {Layout} layout
 * @property {string[]} board
 * @property {Player[]} players
 * @property {number | null} on_turn Null once the game is over.
 * @property {number | null} viewer Whose rack this is.
 * @property {string | null} rack
 * @property {boolean} allow_slurs
 * @property {number} in_bag
 * @property {string} unseen
 * @property {Record<string, number>} values
 * @property {Turn[]} history
 * @property {number | null} milliseconds_left
 * @property {boolean} is_clock_held
 * @property {boolean} are_bots_held
 * @property {number | null} pace
 */
/** @typedef {{game: Game | null, warning: string | null}} State */

export const UNREACHABLE = "The game's server does not answer. Start it again, and the game will go on.";

/**
 * Throws an error whose message is fit to show, if the server refuses or is gone.
 * @template Answer
 * @param {string} path
 * @param {object} [body] A file is sent as it is, and anything else as JSON.
 * @returns {Promise<Answer>}
 */
export async function ask(path, body) {
  const MOST_BYTES = 1024 * 1024;
  if (body instanceof File && body.size > MOST_BYTES) throw new Error("is larger than the limit of 1 MB");
  const sent = body instanceof File ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`/api/${path}`, body ? { method: "POST", ...sent } : {}).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => ({ refused: `The server refused that (${response.status}).` }));
  if (answer.refused) throw new Error(answer.refused);
  return answer;
}

/** @type {(error: unknown) => string} */
export const reason = (error) => (error instanceof Error ? error.message : String(error));
