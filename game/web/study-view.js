// Draws a study: the list of turns, and one turn with its board, rack, notes and best plays.

import { drawBoard } from "./board.js";
import { button, byId, count, make, makeTile, nameOfTile, setText } from "./dom.js";
import { shortName } from "./panel.js";
import { isATurn, lostAt, percent, playsAt, result, turnNumber, verdict } from "./study-steps.js";

/** @typedef {import("./study-steps.js").Step} Step */
/** @typedef {import("./study-steps.js").Study} Study */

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
    const what = make("span", {}, played?.text ?? (on_turn === null ? "Final score" : "The record stops here"));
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
  const judged = own.flatMap((step) => lostAt(step) ?? []);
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
  setText("study-turn", seat === null ? result(study, step) : `Turn ${turnNumber(study, at)}: ${shortName(study.players[seat])}`);
  const rows = playsAt(study, at).map(({ text, detail, points, chance, is_exact, lost, look }, index) =>
    row([text, " ", make("small", {}, detail)], [points ?? null, chance === undefined ? null : percent(chance, is_exact), lost], look, () => choose(index)),
  );
  byId("study-plays").replaceChildren(...rows);
  byId("study-table").hidden = rows.length === 0;
  setText("study-wins", step.analysis ? "Wins" : "");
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
}

/**
 * @param {Study} study
 * @param {Step} step
 * @param {import("./study-steps.js").Listed} play
 * @param {(turns: number) => void} showTurns
 * @returns {void}
 */
function drawLine({ players }, { on_turn, scores }, { line = [], final_lead: lead = 0, is_exact }, showTurns) {
  const seat = on_turn ?? 0;
  const settled = lead - line.reduce((sum, { points }, index) => sum + (index % 2 ? -points : points), scores[seat] - scores[1 - seat]);
  const turns = line.map(({ text, points }, index) => {
    const turn = make("button", { class: "quiet" }, make("bdi", {}, shortName(players[(seat + index) % 2])), ` ${text} (${points})`);
    turn.onclick = () => showTurns(index + 1);
    return make("li", {}, turn);
  });
  const end = lead === 0 ? "a draw" : `${shortName(players[lead > 0 ? seat : 1 - seat])} wins by ${Math.abs(lead)}`;
  byId("study-line").hidden = line.length === 0;
  setText("study-line-end", `${is_exact ? "With perfect play" : "In the best line so far"}, ${end}, counting ${Math.abs(settled)} for the tiles left:`);
  byId("study-line-turns").replaceChildren(...turns);
}

/**
 * @param {Study} study
 * @param {number} at
 * @param {number} chosen A place in the step's plays.
 * @returns {void}
 */
export function drawPlay(study, at, chosen) {
  const step = study.steps[at];
  const play = playsAt(study, at)[chosen] ?? { text: "Final score", tiles: [] };
  const lying = step.board.flatMap((line, row) => [...line].flatMap((letter, column) => (letter === "." ? [] : [{ row, column, letter }])));
  const show = (/** @type {{tiles: import("./api.js").Laid[]}[]} */ turns, /** @type {string} */ look) => {
    const laid = turns.flatMap(({ tiles }, index) => tiles.map((tile) => ({ ...tile, look: index === turns.length - 1 ? look : "" })));
    drawBoard(byId("study-board"), study.layout.premiums, [...lying, ...laid], study.values);
  };
  show([play], chosen === 0 ? "last" : "pending");
  drawLine(study, step, play, (turns) => {
    const line = play.line?.slice(0, turns) ?? [];
    const { tiles, keeps } = line[turns - 1];
    const rack = [...tiles.map(({ letter }) => letter.replace(/[a-z]/, "?")), ...keeps].sort().join("");
    show(line, "pending");
    drawRack(study, { ...step, rack, holds: rack.length });
  });
  const what = play.points === undefined ? play.text : `${chosen === 0 ? "In the record" : `Choice ${chosen}`}: ${play.text}, ${count(play.points, "point")}`;
  setText("study-caption", `${byId("study-turn").textContent}. ${what}.`);
  markRow("study-plays", chosen);
}
