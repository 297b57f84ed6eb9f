// After the game: each turn beside the engine's best, and either of them on the board as it was.

import { ask } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, count, dialog, make, setText } from "./dom.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Reviewed} Reviewed */

/**
 * @param {Game} game
 * @returns {Promise<void>}
 */
export async function showReview(game) {
  /** @type {Reviewed[]} */
  const turns = await ask("review");
  const lostBy = (/** @type {number} */ seat) => turns.reduce((sum, { played, lost }) => sum + (played.seat === seat ? lost : 0), 0);
  const totals = game.players.map(({ name }, seat) => `${name} ${lostBy(seat)}`).join(", ");
  setText("review-summary", `“Lost” counts the tiles kept as well as the score. In all: ${totals}. Choose any play to see it.`);

  // A game that was played on from a record has turns before the first that is reviewed.
  const earlier = game.history.slice(0, game.history.filter(({ kind }) => kind !== "end").length - turns.length);
  const rows = turns.map(({ played, rack, best, lost }, index) => {
    const number = earlier.filter(({ kind }) => ["play", "exchange", "pass"].includes(kind)).length + index + 1;
    const name = game.players[played.seat].name;
    const cell = (/** @type {Reviewed["played" | "best"]} */ play, /** @type {string} */ whose) => {
      const choice = make("button", { class: "quiet", "aria-pressed": "false" }, `${play.text} (${play.points})`);
      choice.onclick = () => {
        for (const other of byId("review-rows").querySelectorAll("button")) other.ariaPressed = String(other === choice);
        const before = [...earlier, ...turns.slice(0, index).map((turn) => turn.played)].flatMap(({ tiles }) => tiles);
        drawBoard(byId("review-board"), game.layout.premiums, [...before, ...play.tiles.map((tile) => ({ ...tile, look: "pending" }))], game.values);
        byId("review-board").ariaLabel = `The board at turn ${number}`;
        setText("review-caption", `Turn ${number}, ${whose}: ${play.text}, ${count(play.points, "point")}.`);
      };
      return make("td", {}, choice);
    };
    const verdict = make("td", { class: `number ${lost === 0 ? "good" : lost >= 15 ? "bad" : ""}` }, lost === 0 ? "✓ 0" : String(lost));
    return make("tr", {}, make("td", {}, name, make("small", {}, rack)), cell(played, name), cell(best, "the engine's best"), verdict);
  });
  byId("review-rows").replaceChildren(...rows);
  dialog("review").showModal();

  // It opens where there is most to learn: the first person's costliest turn.
  const seat = Math.max(game.players.findIndex(({ level }) => !level), 0);
  const costs = turns.map(({ played, lost }) => (played.seat === seat ? lost : -1));
  const costliest = rows[costs.indexOf(Math.max(...costs))]?.querySelectorAll("button")[1];
  costliest?.click();
  costliest?.focus();
}
