// The form that makes a game of one turn of a study.

import { reason } from "./api.js";
import { button, byId, dialog, field, make, setText } from "./dom.js";
import { shortName } from "./panel.js";
import { KINDS } from "./setup.js";
import { turnNumber } from "./study-view.js";

const LONGEST_NAME = 40;

/**
 * A record allows names that a game does not.
 * @type {(name: string, seat: number) => string}
 */
const fitName = (name, seat) => [...name.replace(/\p{Cc}/gu, " ").trim()].slice(0, LONGEST_NAME).join("") || `Player ${seat + 1}`;

/**
 * @param {import("./study-view.js").Study} study
 * @param {number} at
 * @param {boolean} replacesAGame
 * @param {(request: object) => Promise<void>} playOn
 * @returns {void}
 */
export function askToPlayOn(study, at, replacesAGame, playOn) {
  const turn = study.steps[at].plays_on_at;
  if (turn === null) return;
  const { on_turn } = study.steps[turn];
  const kinds = study.players.map((_, seat) => {
    const kind = make("select", {}, ...Object.entries(KINDS).map(([value, label]) => make("option", { value }, label)));
    kind.value = seat === on_turn ? "" : "strong";
    return kind;
  });
  const label = (/** @type {HTMLElement} */ kind, /** @type {number} */ seat) =>
    make("label", {}, make("span", {}, make("bdi", {}, shortName(study.players[seat])), seat === on_turn ? ", to play" : ""), kind);
  byId("play-on-seats").replaceChildren(...kinds.map(label));
  setText("play-on-title", `Play on from turn ${turnNumber(study, turn)}?`);
  setText("play-on-error", "");
  setText("play-on-start", replacesAGame ? "Replace my game" : "Start");
  byId("play-on-replaces").hidden = !replacesAGame;

  byId("play-on-form").onsubmit = async (event) => {
    event.preventDefault();
    const players = study.players.map((name, seat) => ({ name: fitName(name, seat), level: kinds[seat].value || null }));
    const seconds = field("play-on-seconds").value === "" ? null : Number(field("play-on-seconds").value);
    try {
      await playOn({ record: study.record, turn, players, board: study.layout.xml, seconds });
    } catch (error) {
      setText("play-on-error", reason(error));
    }
  };
  dialog("play-on").showModal();
  button(replacesAGame ? "play-on-cancel" : "play-on-start").focus();
}
