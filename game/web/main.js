// Keeps the page in step with the server, and joins the controls to what they do.

import { ask, reason, UNREACHABLE } from "./api.js";
import { squareOf } from "./board.js";
import { chooseExchange, chooseHint, closeQuestions, open, showUnseen } from "./dialogs.js";
import { button, byId, dialog, field, setText } from "./dom.js";
import { enableDragging } from "./drag.js";
import { handleKey } from "./keys.js";
import { drawClock, drawPanel, shortName } from "./panel.js";
import { showReview } from "./review.js";
import { showSetup } from "./setup.js";
import { say, Turn } from "./turn.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Game} Game */

const MILLISECONDS_BETWEEN_LOOKS = 300;

/** @type {Turn | null} */
let turn = null;
/** Counts changes that are asked for and made, so that a look which overlaps one is dropped. */
let changes = 0;
let isSending = false;
/** A problem of the page's own, which stays up until the next change. */
let complaint = "";
let dismissed = "";

/** @type {(text: string) => void} */
const warn = (text) => setText("warning", text === dismissed ? "" : text);

/** @type {(game: Game) => string} */
const gameId = (game) => game.turn.split("-")[0];

/**
 * @param {State} state
 * @returns {void}
 */
function show({ game, warning }) {
  warn(complaint || (warning ?? ""));
  byId("welcome").hidden = Boolean(game);
  for (const id of ["game", "save", "export"]) byId(id).hidden = !game;
  if (!game) return void (turn = null);
  drawClock(game);
  const before = turn?.game;
  const isNewTurn = before?.turn !== game.turn || before.viewer !== game.viewer;
  if (!isNewTurn && before.pace === game.pace) return;

  drawPanel(game);
  if (!turn || gameId(turn.game) !== gameId(game)) turn = new Turn(game);
  turn.game = game;
  if (!isNewTurn) return;
  closeQuestions();
  const next = game.on_turn === null ? null : game.players[game.on_turn];
  const isCurtained = next !== null && !next.level && game.viewer === null;
  setText("reveal", `${shortName(next?.name ?? "")}: show my tiles`);
  byId("curtain").hidden = !isCurtained;
  byId("rack").hidden = isCurtained || !next;
  byId("actions").hidden = !next || game.players.every(({ level }) => level);
  byId("ending").hidden = Boolean(next);
  turn.begin(game);
  if (isCurtained) say("Pass the screen on first.", "faint");
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<void>}
 */
async function change(path, body) {
  changes++;
  /** @type {State} */
  const state = await ask(path, body).finally(() => changes++);
  complaint = "";
  show(state);
}

/** @returns {Promise<void>} */
async function look() {
  const seen = changes;
  try {
    /** @type {State} */
    const state = await ask("state");
    if (seen === changes && !isSending) show(state);
  } catch (error) {
    warn(reason(error));
  }
  setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
}

/**
 * @param {Turn} current
 * @param {object} action
 * @returns {Promise<void>}
 */
async function submit(current, action) {
  if (isSending) return;
  isSending = true;
  try {
    await change("turn", { turn: current.game.turn, ...action });
  } catch (error) {
    if (reason(error) !== UNREACHABLE) current.recall();
    current.changed();
    say(reason(error), "bad");
  }
  isSending = false;
}

/**
 * @param {object} request
 * @returns {Promise<void>}
 */
async function start(request) {
  await change("new", request);
  dialog("setup").close();
  // Closing gives the focus back to "New game", but what comes next is the first turn.
  button("new-game").blur();
  turn?.draw();
}

/** @returns {Promise<void>} */
const newGame = () => showSetup(Boolean(turn && turn.game.on_turn !== null), start);

/** @type {Record<string, (current: Turn) => unknown>} */
const DRAFTING = {
  undo: ({ draft }) => draft.travel("undo"),
  redo: ({ draft }) => draft.travel("redo"),
  recall: (current) => current.recall(),
  shuffle: ({ draft }) => draft.shuffle(),
};

/** @type {Record<string, (current: Turn) => unknown>} */
const ASKING = {
  play: (current) => submit(current, { tiles: current.draft.placed }),
  pass: async (current) => (await open("passing")) && submit(current, { pass: true }),
  exchange: async (current) => {
    const exchange = await chooseExchange(current.draft.rack.map(({ letter }) => letter), current.game.values);
    if (exchange) await submit(current, { exchange });
  },
  hint: async (current) => {
    const hint = await chooseHint(await ask("hint", { turn: current.game.turn }));
    if (!hint) return;
    current.draft.layOut(hint.tiles);
    await current.changed();
    if (hint.tiles.length > 0) button("play").focus();
    else say(`The hint is to ${hint.text}.`);
  },
  reveal: async (current) => {
    await change("reveal", { turn: current.game.turn });
    current.draw(true);
  },
  "show-unseen": ({ game }) => showUnseen(game),
  "show-review": ({ game }) => showReview(game),
};

/** @type {(work: () => unknown) => () => Promise<unknown>} */
const reporting = (work) => () => Promise.resolve().then(work).catch((error) => say(reason(error), "bad"));

for (const [id, edit] of Object.entries(DRAFTING)) {
  button(id).onclick = () => {
    if (!turn) return;
    edit(turn);
    turn.changed();
  };
}
for (const [id, work] of Object.entries(ASKING)) button(id).onclick = reporting(() => turn && work(turn));
for (const closer of document.querySelectorAll("[data-closes]")) closer.addEventListener("click", () => closer.closest("dialog")?.close());
for (const id of ["new-game", "first-game"]) button(id).onclick = reporting(newGame);
button("dismiss").onclick = () => {
  [dismissed, complaint] = [byId("warning").textContent ?? "", ""];
  warn("");
};
button("show-help").onclick = () => dialog("help").showModal();
button("load").onclick = () => field("load-file").click();
field("pace").onchange = reporting(() => change("pace", { milliseconds: field("pace").value ? Number(field("pace").value) : null }));

field("load-file").onchange = async () => {
  const file = field("load-file").files?.[0];
  if (!file) return;
  dismissed = "";
  await change("load", file).catch((error) => {
    complaint = reason(error) === UNREACHABLE ? "" : `${file.name} ${reason(error)}. Nothing was changed.`;
  });
  field("load-file").value = "";
};

byId("board").onclick = ({ target }) => {
  const square = squareOf(target);
  if (square) turn?.choose(square);
};
// Tabbing in shows the arrow. A click is left to do that itself, or it would count as a second one.
byId("board").onkeyup = ({ key }) => key === "Tab" && turn?.draw();

byId("rack").onclick = (click) => {
  const tile = click.target instanceof Element ? click.target.closest(".tile") : null;
  if (!turn || !(tile instanceof HTMLElement)) return;
  turn.selected = turn.selected === Number(tile.dataset.id) ? null : Number(tile.dataset.id);
  // From the keyboard, the next thing to choose is a square.
  turn.draw(click.detail === 0 && turn.selected !== null);
};

enableDragging((id, target) => {
  const square = squareOf(target);
  if (!turn || square) return square && void turn?.lay(id, square);
  const position = [...byId("rack").children].findIndex((place) => place.contains(target));
  if (position >= 0) turn.draft.reorder(id, position);
  turn.draft.takeBack(id);
  turn.changed();
});

addEventListener("keydown", (event) => {
  const isElsewhere = event.target instanceof Element && event.target.closest("dialog, select, input");
  if (turn && !isElsewhere && handleKey(turn, event)) event.preventDefault();
});

await look();
if (!turn) await newGame();
