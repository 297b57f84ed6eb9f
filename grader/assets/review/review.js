// The review as a whole: who is shown, and what follows from a decision.

import { getClass, getStatus, getStudent, postAction } from "./api.js";
import { clearCode, showCode } from "./code.js";
import { find } from "./dom.js";
import { lastInThisTab, recall, remember } from "./memory.js";
import { absentees, listed, mine, showFilters, showRows } from "./queue.js";
import { showNobody, showStudent } from "./student.js";
import { inTurn } from "./turns.js";

/** @import {Step} from "./memory.js" */
/** @import {Action, Class, Context, Row, Student} from "./types.js" */

const problem = find("#problem", HTMLElement);
const saved = find("#saved", HTMLElement);
const search = find("#search", HTMLInputElement);

/** @param {unknown} trouble What has gone wrong, or nothing once all is well. */
export function showProblem(trouble) {
  problem.textContent = trouble instanceof Error ? trouble.message : String(trouble ?? "");
  problem.hidden = !trouble;
}

export class Review {
  /** @type {?Student} */
  student = null;
  /** What was last done, in words. */
  said = "";
  /** Who was ahead of the current student when they were opened. A decision may move them, or take them out of the list. */
  #passed = new Set();
  /** Which student and which list that was for. */
  #passedFor = "";
  /** @type {string | undefined} Who was open when the search that is being typed began. */
  #beforeSearch;
  /** How many decisions this tab has made. What was drawn or asked for before the last is out of date. */
  #changes = 0;

  /** @param {Class} all */
  constructor(all) {
    this.all = all;
    this.memory = recall(all.review);
    const { marker, user, section, share } = all.asked;
    // The flags have their say once, and then what is chosen in the page holds.
    if (this.memory.asked !== JSON.stringify(all.asked)) {
      const named = all.sections.find((name) => name.toLowerCase() === section?.toLowerCase());
      const chosen = { marker: marker ?? (this.memory.marker || user || ""), section: named ?? "", share: share?.join("/") ?? "" };
      Object.assign(this.memory, chosen, { asked: JSON.stringify(all.asked) });
    }
    const last = lastInThisTab();
    if (last && last.review !== all.review) {
      const before = last.marker && last.marker !== this.memory.marker ? `, and no longer as ${last.marker}` : "";
      this.say(`Another review has taken this address. You are marking as ${this.memory.marker || "nobody yet"}${before}`);
    }
  }

  /** @returns {Row[]} */
  get rows() {
    return listed(this.all, this.memory, search.value);
  }

  /** @returns {?Context} */
  get context() {
    const [student, changes] = [this.student, this.#changes];
    return student && {
      all: this.all,
      student,
      hidesNames: this.memory.hidesNames,
      mine: mine(this.all, this.memory),
      decide: (action, said, options) => this.#decide(student.key, action, said, options),
      attempt: (work) => this.attempt(() => changes === this.#changes && work()),
      open: (key) => this.attempt(() => this.open(key)),
      say: (said) => this.say(said),
    };
  }

  /** @returns {Step | undefined} The marker's own last, whoever else has used this tab. */
  get #lastStep() {
    return this.memory.steps.findLast((step) => step.by === this.memory.marker.trim());
  }

  /** @param {() => unknown} work */
  attempt(work) {
    inTurn(work).catch((error) => {
      this.said = "";
      saved.replaceChildren(Object.assign(document.createElement("b"), { className: "bad", textContent: error.message }));
    });
  }

  /** @param {string} said */
  say(said) {
    saved.textContent = this.said = said;
  }

  save() {
    remember(this.all.review, this.memory);
    find("#undo", HTMLButtonElement).disabled = !this.#lastStep;
  }

  /**
   * Asks for the class again, and shows the student whom `choose` then picks.
   * @param {() => string | undefined} [choose]
   */
  async reload(choose = () => this.memory.student) {
    const all = await getClass(this.memory.hidesNames);
    if (all.review !== this.all.review) return location.reload();
    this.all = all;
    showFilters(this.all, this.memory);
    await this.open(choose());
  }

  /** @param {string | undefined} key With none that is in the class, the first of the list is opened. */
  async open(key) {
    const rows = this.rows;
    const row = this.all.students.find((one) => one.key === key) ?? rows.at(0);
    const student = row ? await getStudent(row.key, this.memory.hidesNames) : null;
    const isAnother = student?.key !== this.student?.key;
    [this.student, this.memory.student] = [student, row?.key ?? ""];
    const { show, section, share } = this.memory;
    const passedFor = JSON.stringify([row?.key, show, section, share, search.value]);
    if (row && rows.includes(row) && passedFor !== this.#passedFor) {
      this.#passed = new Set(rows.slice(0, rows.indexOf(row)).map(({ key }) => key));
    }
    this.#passedFor = passedFor;
    this.save();
    const context = this.context;
    if (context) {
      showStudent(context, isAnother);
      showCode(context, isAnother);
    } else {
      const isDone = ["open", "held"].includes(this.memory.show) && !search.value;
      const absent = absentees(this.all, search.value).map((who) => `${who} handed in nothing.`).join(" ");
      showNobody(isDone ? "Nothing here needs a person. Choose “Everyone” to look at any student." : absent || "Nobody matches.");
      clearCode();
    }
    showRows(rows, this.memory.student, absentees(this.all, search.value));
  }

  /** Opens the closest match of what is being typed, or goes back once there is nothing. */
  followSearch() {
    this.attempt(() => {
      this.#beforeSearch ??= this.memory.student;
      return this.open(search.value ? undefined : this.#beforeSearch);
    });
  }

  /** The marker has left the search field, and so has chosen whoever is open. */
  keepFound() {
    this.attempt(() => (this.#beforeSearch = undefined));
  }

  /** Goes back to the queue, and to the student who was being marked unless another was chosen. */
  endSearch() {
    search.value = "";
    this.attempt(() => this.open(this.#beforeSearch ?? this.memory.student));
  }

  /**
   * The student who is `steps` along the list, which goes round at its ends.
   * @param {1 | -1} steps
   * @returns {string | undefined}
   */
  neighbour(steps) {
    const keys = this.rows.map(({ key }) => key);
    const others = keys.filter((key) => key !== this.memory.student);
    const [before, after] = [true, false].map((side) => others.filter((key) => this.#passed.has(key) === side));
    return [...after, ...before].at(Math.min(steps, 0)) ?? keys.at(0);
  }

  /**
   * An action with nothing in it is not sent.
   * @param {Action} action
   * @returns {ReturnType<typeof postAction>}
   */
  async #post(action) {
    const { marker, hidesNames } = this.memory;
    const isEmpty = Object.values(action).every((part) => Array.isArray(part) && !part.length);
    const change = isEmpty ? { added: [], withdrawn: [] } : await postAction(action, marker, this.all.review, hidesNames);
    this.#changes++;
    return change;
  }

  /**
   * @param {Step} step
   * @returns {string}
   */
  #describe({ said, whom, student }) {
    return `${said} for ${whom ?? this.all.students.find((row) => row.key === student)?.who ?? "a student who has left"}`;
  }

  /**
   * Even a decision that changes nothing is a step, or `u` after it would undo the one before.
   * @param {string} student
   * @param {Parameters<Context["decide"]>} decision
   */
  async #decide(student, ...[action, said, { goOn = false, whom } = {}]) {
    const step = { ...await this.#post(action), by: this.memory.marker.trim(), student, said, whom };
    this.memory.steps.push(step);
    this.save();
    this.say(this.#describe(step));
    const isDone = () => !this.all.students.find((row) => row.key === student)?.open.length;
    const next = () => (goOn && isDone() && !search.value ? this.neighbour(1) : student);
    // It is saved, so a failure to show that must not be taken for a failure to save.
    await this.reload(next).catch(showProblem);
  }

  /** @param {{isQuiet?: boolean}} [options] Quiet, for a step that the marker never meant to take. */
  async undo({ isQuiet = false } = {}) {
    const step = this.#lastStep;
    if (!step) return this.say("You have nothing to undo here. Any decision can be undone from its student's list");
    const { withdrawn } = await this.#post({ withdraw: step.added, restore: step.withdrawn });
    this.memory.steps.splice(this.memory.steps.indexOf(step), 1);
    const isReplaced = step.added.length > 0 && withdrawn.length === 0;
    const outcome = step.added.length + step.withdrawn.length ? "Undone" : "Went back, with nothing to undo";
    this.say(isQuiet && !isReplaced ? "" : `${isReplaced ? "Not undone, because it has been changed since" : outcome}: ${this.#describe(step)}`);
    await this.reload(() => step.student);
  }

  /** Follows what other tabs, an editor or a `grade` have changed. A dialog keeps what it was opened on. */
  async follow() {
    const changes = this.#changes;
    const status = await getStatus(this.memory.hidesNames);
    // Another review has taken the port, and is not to inherit this one's marker.
    if (status.review !== this.all.review) return location.reload();
    if (changes !== this.#changes) return;
    showProblem(status.problem);
    if (this.said) saved.textContent = `${this.said.replace(/\.$/, "")}. ${status.is_published ? "Pages and gradebooks are up to date." : ""}`;
    if (status.revision !== this.all.revision) this.attempt(() => this.reload());
  }
}
