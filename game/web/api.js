// The server's answers, and asking for them.

import { store, stored } from "./storage.js";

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
/** @typedef {{number: number, players: {name: string, score: number}[], last_word: string | null, in_bag: number, is_over: boolean}} Earlier */
/** @typedef {{game: Game | null, warning: string | null, earlier: Earlier[], offers_to_go_back: boolean}} State */

export const UNREACHABLE = "The game's server does not answer. Start it again and open the address that it prints, and the game will go on.";

const KEY = "game-key";
/** For a browser that stores nothing. */
let ownKey = "";

/**
 * Keeps the key for every tab, so those that are open carry on after a restart, and takes it out of sight.
 * @returns {void}
 */
function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  ownKey = key;
  if (store("localStorage", KEY, key)) history.replaceState(null, "", "/");
}
takeKey();
addEventListener("hashchange", takeKey);

/**
 * @param {string} path
 * @param {object} [body] A file is sent as it is, and anything else as JSON.
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function send(path, body, options) {
  const MOST_BYTES = 1024 * 1024;
  if (body instanceof File && body.size > MOST_BYTES) throw new Error("is larger than the limit of 1 MB");
  const headers = { Authorization: `Bearer ${stored("localStorage", KEY) ?? ownKey}`, "Content-Type": "application/json" };
  const posted = body && { method: "POST", body: body instanceof File ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { headers, ...posted, ...options }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.refused ?? `The server refused that (${response.status}).`);
}

/**
 * Throws an error whose message is fit to show, if the server refuses or is gone.
 * @template Answer
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function ask(path, body) {
  const answer = await (await send(path, body)).json();
  if (answer.refused) throw new Error(answer.refused);
  return answer;
}

/**
 * Like `ask`, for a request that has an answer on each line.
 * @template Answer
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => void} take
 * @returns {Promise<void>}
 */
export async function follow(path, body, signal, take) {
  const reader = (await send(path, body, { signal })).body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader; ) {
    const { value, done } = await reader.read().catch(() => Promise.reject(new Error(UNREACHABLE)));
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    const answer = JSON.parse(lines.at(-1) ?? "null");
    if (answer?.refused) throw new Error(answer.refused);
    if (answer) take(answer);
  }
}

/**
 * A plain link would not carry the key.
 * @param {string} path
 * @param {string} name
 * @returns {Promise<void>}
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await send(path)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/**
 * What is wrong with a file is said in words that follow its name. Any other trouble is a sentence of its own.
 * @param {File} file
 * @param {unknown} error
 * @returns {string}
 */
export function aboutFile({ name }, error) {
  const why = reason(error);
  return /^[A-Z]/.test(why) ? why : `${name}${why.startsWith("line ") ? "," : ""} ${why.replace(/\.?$/, ".")}`;
}

/** @type {(error: unknown) => string} */
export const reason = (error) => (error instanceof Error ? error.message : String(error));
