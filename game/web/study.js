// The study of a recorded game: opening the file, and moving about in it.

import { aboutFile, ask } from "./api.js";
import { button, byId, dialog, field, setText } from "./dom.js";
import { store, stored } from "./storage.js";
import { analyse, drawAnalysis, isAnalysing, stopAnalysing } from "./study-analysis.js";
import { drawPlot, drawWorst } from "./study-chances.js";
import { askToPlayOn } from "./study-play-on.js";
import { playsAt } from "./study-steps.js";
import { drawPlay, drawRecord, drawStep } from "./study-view.js";

/** @typedef {import("./study-steps.js").Study} Study */

/** The lists that are drawn afresh. */
const LISTS = ["study-turns", "study-plays", "study-worst-turns", "study-line-turns"];
/** While an analysis runs. */
const MILLISECONDS_BETWEEN_DRAWINGS = 200;

/** @type {Study | null} It stays when the dialog is closed, so that one can come back and try another turn. */
let study = null;
let at = 0;
/** Which of the step's plays is on the board. The first is what the record has. */
let chosen = 0;
/** Counts files, so that a slow answer about an earlier one is dropped. */
let opened = 0;
let isPressed = false;
let drawing = 0;

/** @type {(number: number, length: number) => number} */
const within = (number, length) => Math.min(Math.max(number, 0), length - 1);

/** @returns {void} */
function draw() {
  if (!study) return;
  const hadFocus = LISTS.find((id) => byId(id).contains(document.activeElement));
  chosen = within(chosen, Math.max(playsAt(study, at).length, 1));
  drawRecord(study, goTo);
  drawStep(study, at, choose);
  drawPlay(study, at, chosen);
  drawPlot(study, at, goTo);
  drawWorst(study, goTo);
  drawAnalysis(study, at);
  // The keys must go on working when what had the focus is redrawn or disabled.
  const current = hadFocus && byId(hadFocus).querySelector("[aria-current] button");
  if (current instanceof HTMLElement) current.focus({ preventScroll: true });
  else if (hadFocus || document.activeElement?.matches(":disabled, body")) byId("study-board").focus({ preventScroll: true });
}

/**
 * A row that was replaced under the pointer would lose its click, so this waits for a press to end.
 * @returns {void}
 */
function drawSoon() {
  if (study) drawAnalysis(study, at);
  drawing ||= setTimeout(() => {
    drawing = 0;
    if (isPressed) drawSoon();
    else draw();
  }, MILLISECONDS_BETWEEN_DRAWINGS);
}

/**
 * @param {number} index
 * @returns {void}
 */
function goTo(index) {
  if (!study) return;
  [at, chosen] = [within(index, study.steps.length), 0];
  setText("study-error", "");
  draw();
  byId("study-turns").children[at].scrollIntoView({ block: "nearest" });
  for (const id of ["study-panels", "study-step", "study-prose"]) byId(id).scrollTop = 0;
}

/**
 * @param {number} index
 * @returns {void}
 */
function choose(index) {
  chosen = index;
  draw();
  byId("study-plays").children[chosen]?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} title
 * @param {Study} answer
 * @param {number} index
 * @returns {void}
 */
function begin(title, answer, index) {
  stopAnalysing();
  study = answer;
  setText("study-title", title);
  byId("study-welcome").hidden = true;
  byId("study-body").hidden = false;
  goTo(index);
  byId("study-board").focus();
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
    begin(file.name, answer, 0);
    if (!remember()) setText("study-error", "The browser will not keep this study through a reload.");
  } catch (error) {
    if (mine !== opened) return;
    setText("study-error", aboutFile(file, error));
  }
  dialog("study").ariaBusy = "false";
}

/** @returns {boolean} Whether the tab has kept the study, its analyses and the place in it. */
const remember = () => store("sessionStorage", "study", study && { study, at, chosen, title: byId("study-title").textContent, isOpen: dialog("study").open });

/** @returns {void} */
function recall() {
  const last = stored("sessionStorage", "study");
  if (!last) return;
  if (last.isOpen) dialog("study").showModal();
  begin(last.title, last.study, last.at);
  choose(last.chosen);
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
  const toggle = (/** @type {number | null} */ turn) => (isAnalysing() ? stopAnalysing() : study && analyse(study, turn, drawSoon));
  button("study-analyse").onclick = () => toggle(at);
  button("study-analyse-all").onclick = () => toggle(null);
  dialog("study").onclose = () => {
    stopAnalysing();
    setText("study-error", "");
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) addEventListener(type, () => (isPressed = type === "pointerdown"));
  button("study-back").onclick = () => goTo(at - 1);
  button("study-next").onclick = () => goTo(at + 1);
  button("study-list").onclick = () => byId("study-game").scrollIntoView({ block: "start" });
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

  // A phone may discard a hidden tab with no further word.
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, remember);
  recall();
}
