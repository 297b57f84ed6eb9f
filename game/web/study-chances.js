// The chance of winning through the game, and the turns that lost most.

import { byId, count, make, setText } from "./dom.js";
import { shortName } from "./panel.js";
import { chanceAt, isATurn, lostAt, percent, turnNumber } from "./study-steps.js";

/** @typedef {import("./study-steps.js").Study} Study */

const WORST_SHOWN = 5;

/**
 * @param {Study} study
 * @param {number} at
 * @param {(index: number) => void} goTo
 * @returns {void}
 */
export function drawPlot({ players, steps }, at, goTo) {
  const chances = steps.flatMap((step) => chanceAt(step) ?? []);
  byId("study-chances").hidden = chances.length < 2;
  if (chances.length < 2) return;
  const [first, second] = players.map(shortName);
  const across = (/** @type {number} */ index) => (100 * index) / (steps.length - 1);
  const points = chances.map((chance, index) => `${across(index)},${100 * (1 - chance)}`).join(" ");
  byId("plot-line").setAttribute("points", points);
  byId("plot-area").setAttribute("points", `0,50 ${points} 100,50`);
  byId("plot-now").setAttribute("points", `${across(at)},0 ${across(at)},100`);
  setText("plot-top", first);
  setText("plot-bottom", second);
  const isCertain = [0, 1].includes(chances[at]);
  setText("plot-caption", `Chances before the turn: ${first} ${percent(chances[at], isCertain)}, ${second} ${percent(1 - chances[at], isCertain)}`);
  byId("plot").onclick = ({ clientX }) => {
    const { x, width } = byId("plot").getBoundingClientRect();
    goTo(Math.round(((clientX - x) / width) * (steps.length - 1)));
  };
}

/**
 * @param {Study} study
 * @param {(index: number) => void} goTo
 * @returns {void}
 */
export function drawWorst(study, goTo) {
  // A slow play can be best in an endgame, so only a search can say what one lost.
  const isFair = (/** @type {import("./study-steps.js").Step} */ step) => isATurn(step) && (step.in_bag > 0 || step.analysis);
  const turns = study.steps.map((step, index) => ({ step, index, lost: isFair(step) ? (lostAt(step) ?? 0) : 0 }));
  const worst = turns.filter(({ lost }) => lost > 0).sort((one, other) => other.lost - one.lost).slice(0, WORST_SHOWN);
  const items = worst.map(({ step: { played, on_turn, analysis }, index, lost }) => {
    const ofAWin = Math.round(100 * ((analysis?.best[0].chance ?? 0) - (analysis?.played?.chance ?? 1)));
    const cost = `${count(lost, "point")}${ofAWin > 0 ? `, ${ofAWin}% of a win` : ""}`;
    const name = make("bdi", {}, shortName(study.players[on_turn ?? 0]));
    const choice = make("button", { class: "quiet" }, make("span", {}, `${turnNumber(study, index)}. `, name, ` ${played?.text}`), " ", make("small", {}, cost));
    choice.onclick = () => goTo(index);
    return make("li", {}, choice);
  });
  byId("study-worst").hidden = items.length === 0;
  byId("study-worst-turns").replaceChildren(...items);
}
