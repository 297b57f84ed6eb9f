// What is always in view beside the board: scores, whose turn, the bag and the plays.

import { byId, count, field, make, setText } from "./dom.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Player} Player */

const LONGEST_NAME = 14;

/**
 * A name that leaves room for the rest of a line.
 * @param {string} name
 * @returns {string}
 */
export function shortName(name) {
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** @type {<Seat extends {score: number}>(game: {players: Seat[]}) => Seat[]} */
const leaders = ({ players }) => players.filter((player) => players.every(({ score }) => score <= player.score));

/**
 * @param {Game} game
 * @returns {void}
 */
export function drawPanel(game) {
  const card = (/** @type {Player} */ player, /** @type {number} */ seat) => {
    const item = make("li", { title: player.name }, make("bdi", { class: "name" }, player.name), " ");
    item.append(make("span", { class: "score" }, String(player.score)), " ", make("small", {}, player.level ?? ""));
    if (seat === game.on_turn) item.ariaCurrent = "true";
    item.classList.toggle("winner", game.on_turn === null && leaders(game).includes(player));
    return item;
  };
  byId("players").replaceChildren(...game.players.map(card));
  setText("whose-turn", whoseTurn(game));
  setText("show-unseen", `${count(game.in_bag, "tile")} left`);
  setText("last-play", lastPlay(game));
  setText("announcer", `${lastPlay(game)} ${whoseTurn(game)}`);

  const cell = (/** @type {string | number} */ text) => make("td", typeof text === "number" ? { class: "number" } : {}, String(text));
  const rows = game.history.map(({ seat, text, points, total }) => make("tr", {}, ...[game.players[seat].name, text, points, total].map(cell)));
  byId("history").replaceChildren(...rows);
  byId("pace-field").hidden = game.on_turn === null || game.players.every(({ level }) => !level);
  field("pace").value = String(game.pace ?? "");
  showLatestPlay();
}

/** @returns {void} */
function showLatestPlay() {
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
}

// The list's room changes with the window, and with what is shown around it.
new ResizeObserver(showLatestPlay).observe(byId("scroller"));

/**
 * @param {Game} game
 * @returns {string} What the racks gave and cost at the end.
 */
export function settlement({ players, history }) {
  const ends = history.filter(({ kind }) => kind === "end");
  return ends.map(({ seat, text, points }) => `${shortName(players[seat].name)}: ${text.replace(/^was /, "")} (${points < 0 ? "−" : "+"}${Math.abs(points)}).`).join(" ");
}

/**
 * @param {Game} game
 * @returns {string}
 */
function whoseTurn(game) {
  if (game.on_turn !== null) {
    const { name, level } = game.players[game.on_turn];
    const waits = game.are_bots_held ? "waits until Study is closed in every tab" : game.pace === null && "is paused";
    return `${shortName(name)} ${level ? waits || "is thinking…" : "to play"}`;
  }
  return `Game over: ${outcome(game.players)}`;
}

/**
 * @param {{name: string, score: number}[]} players
 * @returns {string}
 */
export function outcome(players) {
  const winners = leaders({ players }).map(({ name }) => shortName(name));
  return winners.length > 1 ? `${winners.join(" and ")} draw` : `${winners[0]} won`;
}

/**
 * @param {Game} game
 * @returns {string}
 */
function lastPlay({ players, history, on_turn }) {
  const last = history.filter(({ kind }) => kind !== "end").at(-1);
  if (!last) return "The first word covers the star.";
  if (on_turn === null && last.kind !== "play") return "It ended after three scoreless turns each.";
  const what = last.kind === "play" ? `played ${last.text.split(" ")[1]} for ${last.points}` : last.text;
  return `${shortName(players[last.seat].name)} ${what}.`;
}
