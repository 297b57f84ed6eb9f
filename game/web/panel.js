// What is always in view beside the board: scores, whose turn, the bag, the clock and the plays.

import { byId, count, field, make, setText } from "./dom.js";

/** @typedef {import("./api.js").Game} Game */

/**
 * @param {Game} game
 * @returns {void}
 */
export function drawPanel(game) {
  const players = game.players.map(({ name, level, score }, seat) =>
    make(
      "li",
      seat === game.on_turn ? { "aria-current": "true" } : {},
      make("bdi", { class: "name" }, name),
      make("span", { class: "score" }, String(score)),
      make("small", {}, level ?? ""),
    ),
  );
  byId("players").replaceChildren(...players);
  setText("whose-turn", whoseTurn(game));
  setText("show-unseen", `${count(game.in_bag, "tile")} left`);
  setText("last-play", lastPlay(game));
  setText("announcer", `${lastPlay(game)} ${whoseTurn(game)}`);

  const cell = (/** @type {string | number} */ text) => make("td", typeof text === "number" ? { class: "number" } : {}, String(text));
  const rows = game.history.map(({ seat, text, points, total }) => make("tr", {}, ...[game.players[seat].name, text, points, total].map(cell)));
  byId("history").replaceChildren(...rows);
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
  byId("pace-field").hidden = game.on_turn === null || game.players.every(({ level }) => !level);
  field("pace").value = String(game.pace ?? "");
}

/**
 * @param {Game} game
 * @returns {void}
 */
export function drawClock({ milliseconds_left }) {
  const seconds = Math.ceil((milliseconds_left ?? 0) / 1000);
  byId("clock").hidden = milliseconds_left === null;
  byId("clock").className = seconds <= 10 ? "bad" : "";
  setText("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

/**
 * @param {Game} game
 * @returns {string}
 */
function whoseTurn({ players, on_turn, pace }) {
  if (on_turn !== null) {
    const { name, level } = players[on_turn];
    return level ? `${name} is ${pace === null ? "paused" : "thinking…"}` : `${name} to play`;
  }
  const best = Math.max(...players.map(({ score }) => score));
  const winners = players.filter(({ score }) => score === best).map(({ name }) => name);
  return winners.length > 1 ? `Game over: ${winners.join(" and ")} draw` : `Game over: ${winners[0]} won`;
}

/**
 * @param {Game} game
 * @returns {string}
 */
function lastPlay({ players, history }) {
  const last = history.filter(({ kind }) => kind !== "end").at(-1);
  if (!last) return "The first word covers the star.";
  const what = last.kind === "play" ? `played ${last.text.split(" ")[1]} for ${last.points}` : last.text;
  return `${players[last.seat].name} ${what}.`;
}
