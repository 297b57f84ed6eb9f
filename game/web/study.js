// The study of a recorded game: opening the file, and moving about in it.

import { ask, reason, UNREACHABLE } from "./api.js";
import { button, byId, dialog, field, setText } from "./dom.js";
import { askToPlayOn } from "./study-play-on.js";
import { drawPlay, drawRecord, drawStep, playsAt } from "./study-view.js";

/** @typedef {import("./study-view.js").Study} Study */

/** @type {Study | null} It stays when the dialog is closed, so that one can come back and try another turn. */
let study = null;
let at = 0;
/** Which of the step's plays is on the board. The first is what the record has. */
let chosen = 0;
/** Counts files, so that a slow answer about an earlier one is dropped. */
let opened = 0;

/** @type {(number: number, length: number) => number} */
const within = (number, length) => Math.min(Math.max(number, 0), length - 1);

/**
 * @param {number} index
 * @returns {void}
 */
function goTo(index) {
  if (!study) return;
  const hadFocus = ["study-turns", "study-plays"].find((id) => byId(id).contains(document.activeElement));
  at = within(index, study.steps.length);
  drawStep(study, at, choose);
  choose(0);
  // The keys must go on working when what had the focus is redrawn or disabled.
  const current = byId("study-turns").querySelector("[aria-current] button");
  if (hadFocus === "study-turns" && current instanceof HTMLElement) current.focus({ preventScroll: true });
  else if (hadFocus || document.activeElement?.matches(":disabled, body")) byId("study-board").focus({ preventScroll: true });
}

/**
 * @param {number} index
 * @returns {void}
 */
function choose(index) {
  if (!study) return;
  chosen = within(index, playsAt(study, at).length);
  drawPlay(study, at, chosen);
}

/**
 * @param {File} file
 * @returns {Promise<void>}
 */
async function openFile(file) {
  const mine = ++opened;
  setText("study-error", "");
  dialog("study").ariaBusy = "true";
  try {
    /** @type {Study} */
    const answer = await ask("study", file);
    if (mine !== opened) return;
    study = answer;
    setText("study-title", file.name);
    byId("study-welcome").hidden = true;
    byId("study-body").hidden = false;
    drawRecord(study, goTo);
    goTo(0);
    byId("study-board").focus();
  } catch (error) {
    if (mine !== opened) return;
    const why = reason(error);
    setText("study-error", why === UNREACHABLE ? why : `${file.name}${why.startsWith("line ") ? "," : ""} ${why}`);
  }
  dialog("study").ariaBusy = "false";
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  ArrowLeft: () => goTo(at - 1),
  ArrowRight: () => goTo(at + 1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  ArrowUp: () => choose(chosen - 1),
  ArrowDown: () => choose(chosen + 1),
};

/**
 * @param {() => boolean} isInProgress Whether there is an unfinished game.
 * @param {(request: object) => Promise<void>} playOn Replaces the game, or throws if the server refuses.
 * @returns {void}
 */
export function enableStudy(isInProgress, playOn) {
  button("show-study").onclick = () => {
    dialog("study").showModal();
    if (study) byId("study-board").focus();
  };
  for (const id of ["study-open", "study-first"]) button(id).onclick = () => field("study-file").click();
  field("study-file").onchange = async () => {
    const file = field("study-file").files?.[0];
    if (file) await openFile(file);
    field("study-file").value = "";
  };
  button("study-back").onclick = () => goTo(at - 1);
  button("study-next").onclick = () => goTo(at + 1);
  button("study-list").onclick = () => byId("study-turns").children[at].scrollIntoView({ block: "center" });
  button("study-play-on").onclick = () => study && askToPlayOn(study, at, isInProgress(), playOn);

  // A click can leave the focus on nothing. Keys then go to the page, and must not reach the game.
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (!dialog("study").open) return;
    event.stopPropagation();
    const work = KEYS[event.key];
    if (!work || dialog("play-on").open || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    work();
  };
  addEventListener("keydown", onKey, { capture: true });
}
