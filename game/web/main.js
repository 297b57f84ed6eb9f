// Keeps the page in step with the server, and joins the controls to what they do.

// First, so that it sees each press before anything else does.
import "./repeats.js";
import { aboutFile, ask, download, reason, UNREACHABLE } from "./api.js";
import { squareNear, squareOf } from "./board.js";
import { drawClock } from "./clock.js";
import { chooseExchange, chooseHint, closeQuestions, open, showUnseen } from "./dialogs.js";
import { button, byId, dialog, field, isUnder, nearestChild, setText } from "./dom.js";
import { enableDragging } from "./drag.js";
import { chooseEarlier, offerEarlier } from "./earlier.js";
import { handleKey } from "./keys.js";
import { forgetDrafts } from "./memory.js";
import { drawPanel, settlement, shortName } from "./panel.js";
import { showReview } from "./review.js";
import { showSetup } from "./setup.js";
import { enableStudy } from "./study.js";
import { say, Turn } from "./turn.js";
import { complain, resetWarnings, warn } from "./warning.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {import("./api.js").Game} Game */

const MILLISECONDS_BETWEEN_LOOKS = 300;

/** @type {Turn | null} */
let turn = null;
/** Counts changes that are asked for and made, so that a look which overlaps one is dropped. */
let changes = 0;
let isSending = false;
/** @type {Promise<void> | null} */
let replacing = null;

/** @type {(game: Game) => string} */
const gameId = (game) => game.turn.split("-")[0];

/**
 * @param {State} state
 * @returns {void}
 */
function show(state) {
  const { game, warning } = state;
  offerEarlier(state);
  warn(warning ?? "");
  byId("welcome").hidden = Boolean(game);
  for (const id of ["game", "save", "export"]) byId(id).hidden = !game;
  if (!game) return void (turn = null);
  drawClock(game);
  const before = turn?.game;
  const isNewTurn = before?.turn !== game.turn || before.viewer !== game.viewer;
  if (!isNewTurn && before.pace === game.pace && before.are_bots_held === game.are_bots_held) return;

  drawPanel(game);
  if (!turn || gameId(turn.game) !== gameId(game)) turn = new Turn(game);
  turn.game = game;
  if (!isNewTurn) return;
  closeQuestions();
  const next = game.on_turn === null ? null : game.players[game.on_turn];
  const isCurtained = next !== null && !next.level && game.viewer === null;
  setText("reveal", `${shortName(next?.name ?? "")}: show my tiles`);
  setText("revealing-title", `Is only ${shortName(next?.name ?? "")} looking?`);
  byId("curtain").hidden = !isCurtained;
  byId("rack").hidden = isCurtained || !next;
  byId("actions").hidden = !next || game.players.every(({ level }) => level);
  byId("ending").hidden = Boolean(next);
  turn.begin(game);
  if (isCurtained) say("Pass the screen on first.", "faint");
  if (!next) say(settlement(game));
}

/**
 * @param {string} path
 * @param {object} body
 * @param {() => void} [beforeShowing]
 * @returns {Promise<void>}
 */
async function change(path, body, beforeShowing) {
  changes++;
  resetWarnings();
  /** @type {State} */
  const state = await ask(path, body).finally(() => changes++);
  beforeShowing?.();
  show(state);
}

/**
 * A second press, before the first is answered, is the same request and not one for yet another game.
 * @param {"new" | "load" | "play-on" | "go-back"} path
 * @param {object} body
 * @returns {Promise<void>}
 */
function replaceGame(path, body) {
  replacing ??= change(path, body, forgetDrafts).finally(() => (replacing = null));
  return replacing;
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
    if (reason(error) !== UNREACHABLE) current.edit(DRAFTING.recall);
    say(reason(error), "bad");
  }
  isSending = false;
}

/**
 * @param {object} request
 * @returns {Promise<void>}
 */
async function start(request) {
  await replaceGame("new", request);
  dialog("setup").close();
  // Closing gives the focus back to "New game", but what comes next is the first turn.
  button("new-game").blur();
  turn?.draw();
}

/** @returns {boolean} */
const isInProgress = () => Boolean(turn && turn.game.on_turn !== null);

/** @returns {Promise<void>} */
const newGame = () => showSetup(isInProgress(), start);

/**
 * @param {File} file
 * @returns {Promise<void>}
 */
async function load(file) {
  setText("loading-title", `Load ${file.name}?`);
  if (isInProgress() && !(await open("loading"))) return;
  await replaceGame("load", file).catch((error) => {
    if (reason(error) !== UNREACHABLE) complain(`${aboutFile(file, error)} Nothing was changed.`);
  });
}

/** @returns {Promise<void>} */
async function goBack() {
  const number = await chooseEarlier();
  if (!number) return;
  dialog("setup").close();
  await replaceGame("go-back", { number });
}

/**
 * @param {Turn} current
 * @param {string} keeps The tiles that are not chosen at first.
 * @returns {Promise<void>}
 */
async function exchange(current, keeps) {
  const chosen = await chooseExchange([...current.draft.letters], current.game.values, keeps);
  if (chosen) await submit(current, { exchange: chosen });
}

/**
 * Sets up what a hint advises, and leaves the last step to the player.
 * @param {Turn} current
 * @param {import("./api.js").Advice} hint
 * @returns {Promise<unknown>}
 */
async function takeHint(current, { tiles, keeps }) {
  current.selected = null;
  current.edit((draft) => draft.layOut(tiles));
  if (tiles.length > 0) return button("play").focus();
  return keeps.length < current.draft.rack.length ? exchange(current, keeps) : ASKING.pass(current);
}

/** @type {Record<string, (draft: Turn["draft"]) => void>} */
const DRAFTING = {
  undo: (draft) => draft.travel("undo"),
  redo: (draft) => draft.travel("redo"),
  recall: (draft) => draft.change([]),
  shuffle: (draft) => draft.shuffle(),
};

/** @type {Record<string, (current: Turn) => unknown>} */
const ASKING = {
  play: (current) => submit(current, { tiles: current.draft.placed }),
  pass: async (current) => (await open("passing")) && submit(current, { pass: true }),
  exchange: (current) => exchange(current, current.draft.letters),
  hint: async (current) => {
    const hint = await chooseHint(await ask("hint", { turn: current.game.turn }));
    if (hint) await takeHint(current, hint);
  },
  reveal: async (current) => {
    if (!(await open("revealing"))) return;
    await change("reveal", { turn: current.game.turn });
    current.draw(true);
  },
  "show-unseen": ({ game }) => showUnseen(game),
  "show-review": ({ game }) => showReview(game),
};

/** @type {(work: () => unknown) => () => Promise<unknown>} */
const reporting = (work) => () => Promise.resolve().then(work).catch((error) => say(reason(error), "bad"));

for (const [id, edit] of Object.entries(DRAFTING)) button(id).onclick = () => turn?.edit(edit);
for (const [id, work] of Object.entries(ASKING)) button(id).onclick = reporting(() => turn && work(turn));
for (const closer of document.querySelectorAll("[data-closes]")) closer.addEventListener("click", () => closer.closest("dialog")?.close());
for (const id of ["new-game", "first-game"]) button(id).onclick = reporting(newGame);
for (const id of ["go-back", "show-earlier"]) button(id).onclick = reporting(goBack);
button("save").onclick = reporting(() => download("save", "scrabble-game.json"));
button("export").onclick = reporting(() => download("gcg", "scrabble-game.gcg"));
button("show-help").onclick = () => open("help");
button("load").onclick = () => field("load-file").click();
field("pace").onchange = reporting(() => change("pace", { milliseconds: field("pace").value ? Number(field("pace").value) : null }));

field("load-file").onchange = async () => {
  const file = field("load-file").files?.[0];
  if (file) await load(file);
  field("load-file").value = "";
};

/**
 * @param {MouseEvent} event A press or a click, on the rack or the board.
 * @returns {void}
 */
function tap(event) {
  const tile = event.target instanceof Element ? event.target.closest("#rack .tile") : null;
  if (tile instanceof HTMLElement) return turn?.select(Number(tile.dataset.id), event.type === "click" && event.detail === 0);
  const square = squareOf(event.target) ?? squareNear(byId("board"), event);
  if (square) turn?.choose(square);
}

enableDragging(tap, (id, point) => {
  const square = squareNear(byId("board"), point);
  if (square) return turn?.lay(id, square);
  turn?.edit((draft) => {
    if (isUnder(byId("rack"), point)) draft.reorder(id, nearestChild(byId("rack"), point));
    draft.takeBack(id);
  });
});
// A keyboard or a screen reader clicks with no press.
for (const id of ["board", "rack"]) byId(id).onclick = tap;
// Tabbing in shows the arrow. A click is left to do that itself, or it would count as a second one.
byId("board").onkeyup = ({ key }) => key === "Tab" && turn?.draw();

addEventListener("keydown", (event) => {
  const isElsewhere = event.target instanceof Element && event.target.closest("dialog, select, input");
  if (turn && !isElsewhere && !event.defaultPrevented && handleKey(turn, event)) event.preventDefault();
});

enableStudy(isInProgress, async (request) => {
  await replaceGame("play-on", { ...request, allow_slurs: turn?.game.allow_slurs });
  for (const id of ["play-on", "study"]) dialog(id).close();
  button("show-study").blur();
  turn?.draw();
});

await look();
if (!turn && !dialog("study").open) {
  // Without the key there are no boards to offer, and the warning says so.
  await newGame().catch((error) => warn(reason(error)));
  // The form hides the warning, which may say what became of the last game.
  setText("setup-error", byId("warning").textContent ?? "");
}
