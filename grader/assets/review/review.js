// The review as a whole: who is shown, and what follows from a decision.

import { getClass, getStatus, getStudent, postAction } from "./api.js";
import { clearCode, showCode } from "./code.js";
import { find } from "./dom.js";
import { recall, remember } from "./memory.js";
import { listed, mine, showFilters, showRows } from "./queue.js";
import { showNobody, showStudent } from "./student.js";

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
  /** The work that is under way. Keys are typed faster than decisions are saved, so each waits its turn. */
  #turn = Promise.resolve();
  /** Where the current student was in the list, for when a decision takes them out of it. */
  #place = 0;
  /** How many changes this tab has sent. News of the server from before the last says nothing about it. */
  #changes = 0;

  /** @param {Class} all */
  constructor(all) {
    this.all = all;
    this.memory = recall(all.title);
    const { marker, user, section, share } = all.asked;
    // The flags have their say once, and then what is chosen in the page holds.
    if (this.memory.asked !== JSON.stringify(all.asked)) {
      const named = all.sections.find((name) => name.toLowerCase() === section?.toLowerCase());
      const chosen = { marker: marker ?? (this.memory.marker || user || ""), section: named ?? "", share: share?.join("/") ?? "" };
      Object.assign(this.memory, chosen, { asked: JSON.stringify(all.asked) });
    }
  }

  /** @returns {Row[]} */
  get rows() {
    return listed(this.all, this.memory, search.value);
  }

  /** @returns {?Context} */
  get context() {
    return this.student && {
      all: this.all,
      student: this.student,
      hidesNames: this.memory.hidesNames,
      mine: mine(this.all, this.memory),
      decide: (action, said, goOn) => this.decide(action, said, goOn),
      submit: (action, said, goOn) => this.#inTurn(() => this.decide(action, said, goOn)),
      attempt: (work) => this.attempt(work),
      say: (said) => this.say(said),
    };
  }

  /**
   * @param {() => unknown} work
   * @returns {Promise<void>} Fails if `work` does. Those that wait behind it go on all the same.
   */
  #inTurn(work) {
    const done = this.#turn.then(async () => void (await work()));
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {() => unknown} work */
  attempt(work) {
    this.#inTurn(work).catch((error) => {
      this.said = "";
      saved.replaceChildren(Object.assign(document.createElement("b"), { className: "bad", textContent: error.message }));
    });
  }

  /** @param {string} said */
  say(said) {
    saved.textContent = this.said = said;
  }

  save() {
    remember(this.all.title, this.memory);
  }

  /**
   * Asks for the class again, and shows the student whom `choose` then picks.
   * @param {() => string | undefined} [choose]
   */
  async reload(choose = () => this.memory.student) {
    this.all = await getClass(this.memory.hidesNames);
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
    if (row && rows.includes(row)) this.#place = rows.indexOf(row);
    this.save();
    const context = this.context;
    if (context) {
      showStudent(context, isAnother);
      showCode(context, isAnother);
    } else {
      const isDone = this.memory.show === "open" && !search.value;
      showNobody(isDone ? "Nothing here needs a person. Choose “Everyone” to look at any student." : "Nobody matches.");
      clearCode();
    }
    showRows(rows, this.memory.student);
    find("#undo", HTMLButtonElement).disabled = !this.memory.steps.length;
  }

  /**
   * The student who is `steps` along the list, which goes round at its ends.
   * @param {1 | -1} steps
   * @returns {string | undefined}
   */
  neighbour(steps) {
    const rows = this.rows;
    const place = rows.findIndex((row) => row.key === this.memory.student);
    const next = place < 0 ? this.#place + Math.min(steps, 0) : place + steps;
    return rows.at(next % rows.length)?.key;
  }

  /**
   * @param {Action} action
   * @returns {ReturnType<typeof postAction>}
   */
  async #post(action) {
    const step = await postAction(action, this.memory.marker);
    this.#changes++;
    return step;
  }

  /** @type {Context["decide"]} */
  async decide(action, said, goOn = false) {
    if (action.add?.length !== 0) {
      const step = await this.#post(action);
      this.memory.steps.push({ ...step, said, student: this.memory.student });
      this.save();
    }
    this.say(said);
    // It is saved, so a failure to show that must not be taken for a failure to save.
    await this.reload(goOn ? () => this.neighbour(1) : undefined).catch(showProblem);
  }

  async undo() {
    const step = this.memory.steps.at(-1);
    if (!step) return;
    const { withdrawn } = await this.#post({ withdraw: step.added, restore: step.withdrawn });
    this.memory.steps.pop();
    const isReplaced = step.added.length > 0 && withdrawn.length === 0;
    this.say(`${isReplaced ? "Not undone, because it has been changed since" : "Undone"}: ${step.said}`);
    await this.reload(() => step.student);
  }

  /** Follows what other tabs, an editor or a `grade` have changed. A dialog keeps what it was opened on. */
  async follow() {
    const changes = this.#changes;
    const status = await getStatus();
    if (changes !== this.#changes) return;
    showProblem(status.problem);
    if (this.said) saved.textContent = `${this.said.replace(/\.$/, "")}. ${status.is_published ? "Pages and gradebooks are up to date." : ""}`;
    if (status.revision !== this.all.revision) this.attempt(() => this.reload());
  }
}
