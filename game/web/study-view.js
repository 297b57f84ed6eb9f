// Draws a study: the list of turns, and one turn with its board, rack, notes and best plays.

import { drawBoard } from "./board.js";
import { button, byId, count, make, makeTile, nameOfTile, setText } from "./dom.js";
import { shortName } from "./panel.js";

/** @typedef {import("./api.js").Laid} Laid */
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
 * @property {(import("./api.js").Advice & {behind: number})[]} best
 * @property {number | null} lost Null if the turn cannot be judged.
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
/** @typedef {{text: string, detail: string, points: number | null, lost: string, look: string, tiles: Laid[]}} Listed */

const COSTLY = 15;

/** @type {(step: Step) => boolean} */
const isATurn = ({ played, on_turn }) => played !== null && on_turn !== null;

/** @type {(step: Step) => {lost: string, look: string}} */
function verdict(step) {
  if (step.lost === null) return { lost: isATurn(step) ? "?" : "", look: "faint" };
  return step.lost === 0 ? { lost: "✓ 0", look: "good" } : { lost: String(step.lost), look: step.lost >= COSTLY ? "bad" : "" };
}

/**
 * Bonuses, penalties and withdrawals belong to the turn before them.
 * @type {(study: Study, at: number) => number}
 */
export const turnNumber = ({ steps }, at) => steps.slice(0, at + 1).filter(({ on_turn }) => on_turn !== null).length;

/** @type {(step: Step) => string} */
const ending = ({ on_turn }) => (on_turn === null ? "The end of the game" : "The record stops here");

/**
 * @param {Study} study
 * @param {number} at
 * @returns {Listed[]} What the record has, and then the best plays.
 */
export function playsAt({ steps }, at) {
  const { played, best } = steps[at];
  const recorded = played
    ? { ...played, detail: "in the record", ...verdict(steps[at]) }
    : { text: ending(steps[at]), detail: "", points: null, lost: "", look: "", tiles: [] };
  return [recorded, ...best.map((play) => ({ ...play, detail: play.keeps && `keeps ${play.keeps}`, lost: String(play.behind), look: "faint" }))];
}

/** @type {(id: string, texts: string[]) => void} */
const setParagraphs = (id, texts) => byId(id).replaceChildren(...texts.map((text) => make("p", {}, text)));

/**
 * @param {(Node | string)[]} label
 * @param {(number | string | null)[]} figures The last is what was lost.
 * @param {string} look
 * @param {() => void} choose
 * @returns {HTMLElement} A row that can be chosen anywhere along it.
 */
function row(label, figures, look, choose) {
  const cells = figures.map((figure, index) => make("td", { class: `number ${index === figures.length - 1 ? look : ""}` }, String(figure ?? "")));
  const made = make("tr", {}, make("td", {}, make("button", { class: "quiet" }, ...label)), ...cells);
  made.onclick = choose;
  return made;
}

/**
 * @param {string} id
 * @param {number} current
 * @returns {void}
 */
function markRow(id, current) {
  for (const [index, line] of [...byId(id).children].entries()) {
    line.ariaCurrent = index === current ? "true" : null;
    // The arrows move within a list, so Tab stops in each only once.
    line.querySelector("button")?.setAttribute("tabindex", index === current ? "0" : "-1");
  }
}

/**
 * @param {Study} study
 * @param {(index: number) => void} goTo
 * @returns {void}
 */
export function drawRecord(study, goTo) {
  const { players, steps } = study;
  const rows = steps.map((step, index) => {
    const { played, on_turn, notes } = step;
    const who = played ? `${on_turn === null ? "" : `${turnNumber(study, index)}. `}${shortName(players[played.seat])}` : "";
    const what = make("span", {}, played?.text ?? ending(step));
    if (notes.length > 0) what.append(make("small", { role: "img", "aria-label": "with a note" }, " ✎"));
    const { lost, look } = verdict(step);
    return row([make("small", {}, who), " ", what], [played?.points ?? null, played?.total ?? null, lost], look, () => goTo(index));
  });
  byId("study-turns").replaceChildren(...rows);
}

/**
 * @param {Study} study
 * @param {number} at
 * @param {number} seat
 * @returns {HTMLElement}
 */
function card({ players, steps }, at, seat) {
  const own = steps.filter((step) => isATurn(step) && step.on_turn === seat);
  const judged = own.flatMap(({ lost }) => lost ?? []);
  const turns = judged.length < own.length ? `${judged.length} of ${count(own.length, "turn")}` : count(own.length, "turn");
  const sum = judged.length > 0 ? `lost ${judged.reduce((all, lost) => all + lost)} in ${turns}` : "no turn judged";
  const item = make("li", { title: players[seat] }, make("bdi", {}, players[seat]), " ", make("strong", {}, String(steps[at].scores[seat])), " ", make("small", {}, sum));
  if (seat === (steps[at].played?.seat ?? steps[at].on_turn)) item.ariaCurrent = "true";
  return item;
}

/**
 * @param {Study} study
 * @param {Step} step
 * @returns {void}
 */
function drawRack({ values }, { rack, holds }) {
  const [known, unknown] = [[...(rack ?? "")], (holds ?? 0) - (rack ?? "").length];
  const gaps = Array.from({ length: unknown }, () => make("span", { class: "gap" }, "?"));
  byId("study-rack").replaceChildren(...known.map((letter) => makeTile("span", letter, values)), ...gaps);
  const names = [...known.map((letter) => nameOfTile(letter, values)), ...(unknown > 0 ? [count(unknown, "unknown tile")] : [])];
  byId("study-rack").ariaLabel = rack === null ? "No rack" : `Rack: ${names.join("; ")}`;
}

/**
 * @param {Study} study
 * @param {number} at
 * @param {(index: number) => void} choose
 * @returns {void}
 */
export function drawStep(study, at, choose) {
  const step = study.steps[at];
  const seat = step.played?.seat ?? step.on_turn;
  byId("study-players").replaceChildren(...study.players.map((_, each) => card(study, at, each)));
  drawRack(study, step);
  setText("study-turn", seat === null ? ending(step) : `Turn ${turnNumber(study, at)}: ${shortName(study.players[seat])}`);
  const rows = playsAt(study, at).map(({ text, detail, points, lost, look }, index) =>
    row([text, " ", make("small", {}, detail)], [points, lost], look, () => choose(index)),
  );
  byId("study-plays").replaceChildren(...rows);
  // What holds for the whole record comes first when it is opened, and stays at the foot after that.
  setParagraphs("study-remarks", [...(at === 0 ? study.cautions : []), ...step.remarks]);
  setParagraphs("study-cautions", at === 0 ? [] : study.cautions);
  setParagraphs("study-notes", [...(at === 0 ? study.about : []), ...step.notes]);
  const unseen = step.unseen?.match(/(.)\1*/g)?.join(" ");
  setText("study-unseen", unseen ? `${step.in_bag} in the bag. Unseen: ${unseen}` : "");

  button("study-back").disabled = at === 0;
  button("study-next").disabled = at === study.steps.length - 1;
  button("study-play-on").disabled = step.plays_on_at === null;
  markRow("study-turns", at);
  byId("study-turns").children[at].scrollIntoView({ block: "nearest" });
  byId("study-panels").scrollTop = byId("study-step").scrollTop = 0;
}

/**
 * @param {Study} study
 * @param {number} at
 * @param {number} chosen A place in the step's plays.
 * @returns {void}
 */
export function drawPlay(study, at, chosen) {
  const { text, points, tiles } = playsAt(study, at)[chosen];
  const lying = study.steps[at].board.flatMap((line, row) => [...line].flatMap((letter, column) => (letter === "." ? [] : [{ row, column, letter }])));
  const look = chosen === 0 ? "last" : "pending";
  drawBoard(byId("study-board"), study.layout.premiums, [...lying, ...tiles.map((tile) => ({ ...tile, look }))], study.values);
  const what = points === null ? text : `${chosen === 0 ? "In the record" : `Choice ${chosen}`}: ${text}, ${count(points, "point")}`;
  setText("study-caption", `${byId("study-turn").textContent}. ${what}.`);
  const hadFocus = byId("study-plays").contains(document.activeElement);
  markRow("study-plays", chosen);
  const line = byId("study-plays").children[chosen];
  if (hadFocus) line.querySelector("button")?.focus();
  else if (chosen > 0) line.scrollIntoView({ block: "nearest" });
}
