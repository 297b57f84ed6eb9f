// What a study holds. An analysis of a step takes the place of its first, quick figures.

import { outcome } from "./panel.js";

/** @typedef {import("./api.js").Laid} Laid */
/** @typedef {import("./api.js").Advice} Advice */
/**
 * A play that has been ranked. An analysis adds its chance, and in an endgame the rest.
 * @typedef {Advice & {behind: number, chance?: number, line?: Advice[], final_lead?: number, is_exact?: boolean}} Ranked
 */
/** @typedef {{trials: number | null, played: Ranked | null, best: Ranked[]}} Analysis An endgame's has no trials. */
/**
 * One line of the record, or the position in which the record stops.
 * @typedef {object} Step
 * @property {import("./api.js").Turn | null} played
 * @property {string[]} board Before the turn, as are the scores.
 * @property {number[]} scores
 * @property {number | null} on_turn Null where there is nothing to choose, as at a penalty.
 * @property {string | null} rack As much of it as is known.
 * @property {number | null} holds
 * @property {number} in_bag
 * @property {string | null} unseen
 * @property {Ranked[]} best
 * @property {number | null} lost Null if the turn cannot be judged.
 * @property {number | null} chance The first player's, before the turn. Only a game for two has one.
 * @property {Analysis} [analysis]
 * @property {string[]} remarks
 * @property {string[]} notes
 * @property {number | null} plays_on_at The step at which a game from here would begin.
 */
/**
 * @typedef {object} Study
 * @property {string[]} players
 * @property {string[]} about
 * @property {string[]} cautions
 * @property {import("./api.js").Layout} layout
 * @property {Record<string, number>} values
 * @property {Step[]} steps
 * @property {string} record To be sent back, to play on.
 */
/** @typedef {Partial<Ranked> & {text: string, detail: string, lost: string, look: string, tiles: Laid[]}} Listed */

const COSTLY = 15;

/** @type {(step: Step) => boolean} */
export const isATurn = ({ played, on_turn }) => played !== null && on_turn !== null;

/** @type {(step: Step) => number | null} */
export const lostAt = ({ analysis, lost }) => analysis?.played?.behind ?? lost;

/** @type {(step: Step) => boolean} */
export const canBeAnalysed = ({ best, chance }) => best.length > 0 && chance !== null;

/**
 * @param {Step} step
 * @returns {number | null} The first player's.
 */
export function chanceAt({ analysis, on_turn, chance }) {
  const own = analysis?.best[0].chance;
  return own === undefined ? chance : on_turn === 0 ? own : 1 - own;
}

/**
 * Only a certainty is shown as one.
 * @param {number} chance
 * @param {boolean} [isExact]
 * @returns {string}
 */
export function percent(chance, isExact = false) {
  return `${Math.round(isExact ? 100 * chance : Math.min(Math.max(100 * chance, 1), 99))}%`;
}

/** @type {(step: Step) => {lost: string, look: string}} */
export function verdict(step) {
  const lost = lostAt(step);
  if (lost === null) return { lost: isATurn(step) ? "?" : "", look: "faint" };
  return lost === 0 ? { lost: "✓ 0", look: "good" } : { lost: String(lost), look: lost >= COSTLY ? "bad" : "" };
}

/**
 * Bonuses, penalties and withdrawals belong to the turn before them.
 * @type {(study: Study, at: number) => number}
 */
export const turnNumber = ({ steps }, at) => steps.slice(0, at + 1).filter(({ on_turn }) => on_turn !== null).length;

/** @type {(study: Study, step: Step) => string} */
export const result = ({ players }, { scores }) => outcome(players.map((name, seat) => ({ name, score: scores[seat] })));

/**
 * @param {Study} study
 * @param {number} at
 * @returns {Listed[]} What the record has, and then the best plays. A game that is over has neither.
 */
export function playsAt({ steps }, at) {
  const { played, on_turn, best, analysis } = steps[at];
  if (!played && on_turn === null) return [];
  const recorded = played
    ? { ...analysis?.played, ...played, detail: "in the record", ...verdict(steps[at]) }
    : { text: "The record stops here", detail: "", lost: "", look: "", tiles: [] };
  const others = (analysis?.best ?? best).map((play) => ({ ...play, detail: play.keeps && `keeps ${play.keeps}`, lost: String(play.behind), look: "faint" }));
  return [recorded, ...others];
}
