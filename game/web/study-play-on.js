// The form that makes a game of one turn of a study.

import { reason } from "./api.js";
import { button, byId, dialog, field, make, setText } from "./dom.js";
import { playersIn, seatFields } from "./setup.js";
import { turnNumber } from "./study-steps.js";

const LONGEST_NAME = 40;

/**
 * A record allows names that a game does not.
 * @type {(name: string, seat: number) => string}
 */
const fitName = (name, seat) => [...name.replace(/\p{Cc}/gu, " ").trim()].slice(0, LONGEST_NAME).join("") || `Player ${seat + 1}`;

/**
 * @param {import("./study-steps.js").Study} study
 * @param {number} at
 * @param {boolean} replacesAGame
 * @param {(request: object) => Promise<void>} playOn
 * @returns {void}
 */
export function askToPlayOn(study, at, replacesAGame, playOn) {
  const turn = study.steps[at].plays_on_at;
  if (turn === null) return;
  const { on_turn } = study.steps[turn];
  const seats = study.players.map((given, seat) => {
    const [name, kind] = seatFields(fitName(given, seat), seat === on_turn ? "" : "strong");
    name.ariaLabel = `Name in seat ${seat + 1}`;
    kind.ariaLabel = `${name.value}${seat === on_turn ? ", to play" : ""}`;
    return make("div", { class: "seat" }, name, kind);
  });
  byId("play-on-seats").replaceChildren(...seats);
  setText("play-on-title", `Play on from turn ${turnNumber(study, turn)}?`);
  setText("play-on-error", "");
  setText("play-on-start", replacesAGame ? "Replace my game" : "Start");
  byId("play-on-replaces").hidden = !replacesAGame;

  byId("play-on-form").onsubmit = async (event) => {
    event.preventDefault();
    const seconds = field("play-on-seconds").value === "" ? null : Number(field("play-on-seconds").value);
    try {
      await playOn({ record: study.record, turn, players: playersIn("play-on-seats"), board: study.layout.xml, seconds });
    } catch (error) {
      setText("play-on-error", reason(error));
    }
  };
  dialog("play-on").showModal();
  button(replacesAGame ? "play-on-cancel" : "play-on-start").focus();
}
