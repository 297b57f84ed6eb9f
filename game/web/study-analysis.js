// Having the server simulate or solve turns of a study, until it is sure or is stopped.

import { follow, reason } from "./api.js";
import { button, byId, setText } from "./dom.js";
import { canBeAnalysed } from "./study-steps.js";

/** @typedef {import("./study-steps.js").Study} Study */
/** @typedef {import("./study-steps.js").Analysis} Analysis */

/** For each turn, when the whole game is analysed. */
const SECONDS_EACH = 1;

/** @type {{stopper: AbortController, turn: number, progress: string} | null} */
let running = null;

/** @returns {boolean} */
export const isAnalysing = () => running !== null;

/** @returns {void} */
export const stopAnalysing = () => running?.stopper.abort();

/** @type {(analysis?: Analysis) => number} A new look replaces an old one only when it has got as far. */
const depth = (analysis) => (analysis ? (analysis.trials ?? analysis.best.filter((play) => play.is_exact).length) : -1);

/**
 * @param {Study} study
 * @param {number | null} at Null for every turn, each in brief.
 * @param {() => void} redraw
 * @returns {Promise<void>}
 */
export async function analyse(study, at, redraw) {
  const turns = at === null ? [...study.steps.keys()].filter((turn) => canBeAnalysed(study.steps[turn])) : [at];
  const stopper = new AbortController();
  try {
    for (const [done, turn] of turns.entries()) {
      running = { stopper, turn, progress: at === null ? `${done + 1} of ${turns.length}` : "" };
      redraw();
      const question = { record: study.record, board: study.layout.xml, turn, seconds: at === null ? SECONDS_EACH : undefined };
      await follow("analyse", question, stopper.signal, (/** @type {Analysis} */ analysis) => {
        if (depth(analysis) >= depth(study.steps[turn].analysis)) study.steps[turn].analysis = analysis;
        redraw();
      });
    }
  } catch (error) {
    if (!stopper.signal.aborted) setText("study-error", reason(error));
  }
  running = null;
  redraw();
}

/**
 * @param {Study} study
 * @param {number} at
 * @returns {void}
 */
export function drawAnalysis({ steps }, at) {
  const step = steps[at];
  setText("study-analyse", running ? "Stop" : step.in_bag === 0 ? "Solve" : "Simulate");
  button("study-analyse").disabled = !running && !canBeAnalysed(step);
  button("study-analyse").title = step.chance === null ? "Only a game for two can be simulated." : "";
  setText("study-analyse-all", running?.progress ? `Stop, at ${running.progress}` : "Analyse every turn");
  button("study-analyse-all").disabled = running?.progress === "";
  byId("study-analyse-all").hidden = !steps.some(canBeAnalysed);
  setText("study-method", `${method(step)}${running?.turn === at ? " Working…" : ""}`);
}

/**
 * @param {import("./study-steps.js").Step} step
 * @returns {string} Where the figures come from.
 */
function method({ analysis, best, in_bag }) {
  if (!analysis) return best.length === 0 ? "" : in_bag === 0 ? "Ranked with no search of the endgame." : "Ranked by equity: the score plus the value of the leave.";
  if (analysis.trials !== null) return `Each play was tried ${analysis.trials.toLocaleString("en")} times.`;
  const exact = depth(analysis);
  if (exact === 0) return "Searched, but not solved.";
  return exact === analysis.best.length ? "Solved exactly." : `The first ${exact === 1 ? "play is" : `${exact} plays are`} solved exactly. The rest are only searched.`;
}
